hexarena_tool(hex-rate rate_commands source_options)
