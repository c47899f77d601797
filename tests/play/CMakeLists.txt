hexarena_test(play hexarena_play)
