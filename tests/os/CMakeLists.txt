hexarena_test(os hexarena_os)
