hexarena_module(gtp PUBLIC hexarena::core PRIVATE hexarena::text)
