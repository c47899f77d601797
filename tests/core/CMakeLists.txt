hexarena_test(core hexarena::core)
