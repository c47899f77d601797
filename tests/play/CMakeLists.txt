hexarena_test(play hexarena::job)
