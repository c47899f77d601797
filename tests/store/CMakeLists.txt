hexarena_test(store hexarena_store SQLiteCpp)
