hexarena_test(compat hexarena_compat_config hexarena_compat_games hexarena_compat_job
              hexarena_compat_os hexarena_compat_store)
