hexarena_tool(hex-rate hexarena::report)
