hexarena_test(games hexarena::archive rapidcheck)
