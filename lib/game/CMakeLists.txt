hexarena_module(rules IN rules LAYER 2 USES core)
hexarena_module(record IN record LAYER 2 USES rules messages)
hexarena_module(play IN play LAYER 2 USES rules record)
hexarena_module(draw IN draw LAYER 3 USES record)
