hexarena_module(hex USES core)
