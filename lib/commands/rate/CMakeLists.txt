hexarena_module(rate_commands USES commands report terminal)
