hexarena_module(draw USES record)
