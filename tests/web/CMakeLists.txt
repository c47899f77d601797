hexarena_test(report IN report hexarena_report)
hexarena_test(serve IN serve hexarena_serve)
