hexarena_module(compat_config USES values)
