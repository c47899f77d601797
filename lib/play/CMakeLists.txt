hexarena_module(play HOT USES hex record)
