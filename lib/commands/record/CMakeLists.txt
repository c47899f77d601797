hexarena_module(record_commands USES analysis commands terminal)
