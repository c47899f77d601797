hexarena_module(rating HOT USES source PRIVATE range-v3::range-v3)
