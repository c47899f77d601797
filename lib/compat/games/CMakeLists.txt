hexarena_module(compat_games USES games)
