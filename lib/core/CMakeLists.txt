hexarena_module(core)
target_compile_definitions(hexarena_core PRIVATE HEXARENA_VERSION="${PROJECT_VERSION}")
