hexarena_test(draw hexarena_draw)
