hexarena_test(source hexarena::source hexarena::draw)
