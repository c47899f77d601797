hexarena_test(job hexarena_job TOOLS fake-engine)
