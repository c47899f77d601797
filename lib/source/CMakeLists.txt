hexarena_module(source PUBLIC hexarena::record)
