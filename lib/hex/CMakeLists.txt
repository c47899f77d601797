hexarena_module(hex HOT USES core)
