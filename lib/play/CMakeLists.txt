hexarena_module(play USES hex record)
