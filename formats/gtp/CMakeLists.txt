hexarena_module(gtp USES core text)
