hexarena_test(engine hexarena_engine)
