hexarena_module(commands USES process source terminal)
