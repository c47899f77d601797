hexarena_module(engine_commands LAYER 5 USES os sparring)
