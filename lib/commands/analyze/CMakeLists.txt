hexarena_module(analyze_commands USES analysis commands terminal)
