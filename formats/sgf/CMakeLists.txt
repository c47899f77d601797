hexarena_module(sgf PUBLIC hexarena::text)
