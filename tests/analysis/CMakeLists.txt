hexarena_test(analysis hexarena::analysis)
