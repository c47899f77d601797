hexarena_module(hex PUBLIC hexarena::core)
