hexarena_module(text USES core PRIVATE Iconv::Iconv PkgConfig::utf8proc)
