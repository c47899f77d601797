hexarena_module(compat_job USES job)
