hexarena_module(source PUBLIC hexarena::games PRIVATE hexarena::os hexarena::store LibArchive::LibArchive)
