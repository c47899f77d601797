hexarena_test(values hexarena_values)
