hexarena_module(sgf HOT USES core messages text)
