hexarena_module(engine USES gtp process values)
