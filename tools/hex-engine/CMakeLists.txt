hexarena_tool(hex-engine hexarena::sparring)
