hexarena_test(gtp hexarena_gtp)
