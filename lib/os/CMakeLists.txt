hexarena_module(os HOT USES core PUBLIC Threads::Threads)
