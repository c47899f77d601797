hexarena_tool(hex-record record_commands source_options)
