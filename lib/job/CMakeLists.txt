hexarena_module(job USES engine search)
