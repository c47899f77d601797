hexarena_module(text PUBLIC hexarena::core PRIVATE hexarena::os Iconv::Iconv PkgConfig::utf8proc)
