hexarena_tool(hex-tourney hexarena::cluster hexarena::source)
