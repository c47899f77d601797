hexarena_test(core IN core hexarena_core)
hexarena_test(messages IN messages hexarena_messages)
hexarena_test(os IN os hexarena_os)
hexarena_test(process IN process hexarena_process)
