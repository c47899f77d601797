hexarena_module(cluster PUBLIC hexarena::tournament)
