hexarena_module(record HOT USES hex messages)
