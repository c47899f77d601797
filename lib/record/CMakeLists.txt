hexarena_module(record PUBLIC hexarena::hex hexarena::text)
