hexarena_module(text HOT USES core PRIVATE Iconv::Iconv PkgConfig::utf8proc)
