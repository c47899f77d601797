hexarena_module(play PUBLIC hexarena::record hexarena::os PRIVATE hexarena::draw)
