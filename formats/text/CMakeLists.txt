hexarena_module(text PUBLIC hexarena::core PRIVATE hexarena::os PkgConfig::utf8proc)
