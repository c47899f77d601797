hexarena_tool(hex-engine engine_commands)
