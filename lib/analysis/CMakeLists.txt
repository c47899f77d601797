hexarena_module(analysis LAYER 4 USES draw executors games PRIVATE range-v3::range-v3)
