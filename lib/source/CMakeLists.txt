hexarena_module(source USES games store PRIVATE LibArchive::LibArchive)
