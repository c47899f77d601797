hexarena_test(hex hexarena::hex rapidcheck)
