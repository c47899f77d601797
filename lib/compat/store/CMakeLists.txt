hexarena_module(compat_store USES store PRIVATE SQLiteCpp)
