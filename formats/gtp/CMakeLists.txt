hexarena_module(gtp HOT USES core text)
