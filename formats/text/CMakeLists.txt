hexarena_module(text USES core PRIVATE PkgConfig::utf8proc)
