hexarena_test(play hexarena_job)
