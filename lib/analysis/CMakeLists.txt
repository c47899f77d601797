hexarena_module(analysis USES draw games job)
