hexarena_module(table PRIVATE hexarena::text)
