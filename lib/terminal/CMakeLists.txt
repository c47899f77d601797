hexarena_module(terminal USES draw os play table)
