hexarena_module(sparring PUBLIC hexarena::search hexarena::gtp PRIVATE hexarena::os hexarena::text)
