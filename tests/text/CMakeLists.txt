hexarena_test(text hexarena::text)
