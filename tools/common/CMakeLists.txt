find_package(CLI11 REQUIRED GLOBAL)
hexarena_module(cli LAYER 5 USES terminal PUBLIC CLI11::CLI11)
