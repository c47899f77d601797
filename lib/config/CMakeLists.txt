hexarena_module(config USES os process search values)
