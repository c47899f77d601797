hexarena_module(table HOT USES core text)
