hexarena_module(text PUBLIC hexarena::core PRIVATE PkgConfig::utf8proc)
