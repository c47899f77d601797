find_package(CLI11 REQUIRED GLOBAL)
hexarena_module(cli USES terminal PUBLIC CLI11::CLI11)
