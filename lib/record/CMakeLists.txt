hexarena_module(record USES hex messages)
