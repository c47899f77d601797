hexarena_module(config USES os search values)
