hexarena_module(analysis USES draw games job PRIVATE range-v3::range-v3)
