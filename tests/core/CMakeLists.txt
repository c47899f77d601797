hexarena_test(core hexarena_core)
