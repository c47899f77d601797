hexarena_module(compat_os USES process)
