hexarena_module(rating USES source)
