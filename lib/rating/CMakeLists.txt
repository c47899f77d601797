hexarena_module(rating USES source PRIVATE range-v3::range-v3)
