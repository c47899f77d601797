hexarena_test(os hexarena_process)
