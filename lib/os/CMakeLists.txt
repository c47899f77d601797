hexarena_module(os USES core PUBLIC Threads::Threads)
