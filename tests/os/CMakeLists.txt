hexarena_test(os hexarena::os)
