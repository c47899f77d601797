hexarena_test(hex hexarena_hex rapidcheck)
