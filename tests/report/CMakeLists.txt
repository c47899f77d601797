hexarena_test(report hexarena_report)
