hexarena_module(search USES hex)
# Fused arithmetic rounds differently, and a verdict must not depend on the machine.
target_compile_options(hexarena_search PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-O3>)
