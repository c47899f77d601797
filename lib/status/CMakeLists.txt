hexarena_module(status USES rating PRIVATE range-v3::range-v3)
