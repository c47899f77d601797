hexarena_module(source HOT USES games os store PRIVATE LibArchive::LibArchive ZLIB::ZLIB)
