hexarena_module(values USES hex json play record schedule)
