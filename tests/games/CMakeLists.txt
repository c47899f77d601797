hexarena_test(games hexarena_games rapidcheck)
