hexarena_tool(hex-record hexarena::archive)
