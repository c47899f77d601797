hexarena_test(record hexarena_record)
