hexarena_test(engines hexarena_engines EXCEPT entrants)
hexarena_test(entrants IN entrants hexarena_entrants TOOLS fake-engine)
