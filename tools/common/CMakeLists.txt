find_package(CLI11 REQUIRED GLOBAL)
hexarena_module(cli PUBLIC hexarena::core hexarena::hex hexarena::table CLI11::CLI11
                PRIVATE hexarena::os hexarena::text)
target_compile_options(hexarena_cli PRIVATE $<$<CONFIG:Release>:-Og>)
