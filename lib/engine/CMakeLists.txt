hexarena_module(engine PUBLIC hexarena::play hexarena::gtp)
