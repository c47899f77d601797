hexarena_module(analyze_commands LAYER 5 USES analysis commands terminal)
