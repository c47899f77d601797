hexarena_test(schedule hexarena::schedule)
