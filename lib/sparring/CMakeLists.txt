hexarena_module(sparring PUBLIC hexarena::search hexarena::gtp
                PRIVATE hexarena::draw hexarena::os hexarena::text)
