hexarena_module(source PUBLIC hexarena::games PRIVATE hexarena::os LibArchive::LibArchive)
