hexarena_tool(hex-tourney hexarena::tournament hexarena::source)
