hexarena_module(rate_commands LAYER 5 USES commands report terminal)
