hexarena_test(status hexarena_status)
