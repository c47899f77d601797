hexarena_module(schedule PUBLIC hexarena::stats hexarena::hex PRIVATE range-v3::range-v3)
