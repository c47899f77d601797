hexarena_module(commands USES source terminal)
