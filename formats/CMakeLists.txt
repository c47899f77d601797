hexarena_module(text IN text LAYER 1 USES core PRIVATE Iconv::Iconv PkgConfig::utf8proc)
hexarena_module(json IN json LAYER 1 PUBLIC nlohmann_json::nlohmann_json)
hexarena_module(gtp IN gtp LAYER 1 USES core text)
hexarena_module(sgf IN sgf LAYER 1 USES core messages text)
hexarena_module(table IN table LAYER 1 USES core text)
# Programs that only read and write records link this module, so it must not use os, process or
# store, directly or indirectly.
hexarena_module(games IN games LAYER 3 USES json record sgf table PRIVATE range-v3::range-v3)
hexarena_module(arrays IN arrays LAYER 3 USES record PRIVATE LibArchive::LibArchive)
hexarena_module(source IN source LAYER 4 USES arrays draw games lists os store
                PRIVATE LibArchive::LibArchive ZLIB::ZLIB)
