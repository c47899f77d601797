find_package(CLI11 REQUIRED GLOBAL)
hexarena_module(cli USES terminal PUBLIC CLI11::CLI11)
target_compile_options(hexarena_cli PRIVATE $<$<CONFIG:Release>:-Og>)
