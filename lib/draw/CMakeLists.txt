hexarena_module(draw PUBLIC hexarena::record)
