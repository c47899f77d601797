hexarena_module(source_options USES cli commands terminal)
target_compile_options(hexarena_source_options PRIVATE $<$<CONFIG:Release>:-Og>)
