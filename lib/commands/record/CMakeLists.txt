hexarena_module(record_commands LAYER 5 USES analysis commands terminal)
