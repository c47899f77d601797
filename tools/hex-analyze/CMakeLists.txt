hexarena_tool(hex-analyze hexarena::analysis)
