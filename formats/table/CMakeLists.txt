hexarena_module(table USES core text)
