hexarena_test(rules IN rules hexarena_rules rapidcheck)
hexarena_test(record IN record hexarena_record)
hexarena_test(play IN play hexarena_play)
hexarena_test(draw IN draw hexarena_draw)
