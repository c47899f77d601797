hexarena_module(source USES games os store PRIVATE LibArchive::LibArchive ZLIB::ZLIB)
