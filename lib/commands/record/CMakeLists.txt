hexarena_module(record_commands USES commands terminal)
