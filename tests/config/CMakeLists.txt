hexarena_test(config hexarena_config)
