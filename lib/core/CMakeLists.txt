hexarena_module(core HOT)
target_compile_definitions(hexarena_core PRIVATE HEXARENA_VERSION="${PROJECT_VERSION}")
