hexarena_tool(hex-tourney tourney_commands source_options terminal)
