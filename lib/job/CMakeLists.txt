hexarena_module(job HOT USES config engine search)
