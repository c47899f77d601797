hexarena_module(commands LAYER 5 USES process source terminal)
