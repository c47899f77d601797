hexarena_module(search HOT USES hex PUBLIC Threads::Threads)
# Fused arithmetic rounds differently, and a verdict must not depend on the machine.
target_compile_options(hexarena_search PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-O3>)
