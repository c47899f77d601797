hexarena_module(sparring HOT USES draw gtp play search)
