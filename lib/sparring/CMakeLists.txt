hexarena_module(sparring USES draw gtp search)
