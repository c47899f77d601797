hexarena_test(tournament hexarena::tournament)
