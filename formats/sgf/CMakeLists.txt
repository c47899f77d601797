hexarena_module(sgf USES core messages text)
