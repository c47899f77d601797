hexarena_test(source hexarena_source)
