hexarena_test(sgf hexarena_sgf)
