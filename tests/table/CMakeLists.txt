hexarena_test(table hexarena_table)
