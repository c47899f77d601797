hexarena_module(terminal LAYER 5 USES draw os play table)
