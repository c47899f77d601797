hexarena_module(job USES config engine search)
