hexarena_module(serve_commands LAYER 5 USES serve tourney_commands terminal)
