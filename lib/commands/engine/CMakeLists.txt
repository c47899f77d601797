hexarena_module(engine_commands USES os sparring)
