hexarena_module(games USES json record sgf table)
