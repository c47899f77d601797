hexarena_module(sparring USES draw gtp play search)
