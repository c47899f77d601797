hexarena_test(json hexarena_json)
