hexarena_module(search LAYER 2 EXCEPT sparring USES rules)
# Fused arithmetic rounds differently, and a verdict must not depend on the machine.
target_compile_options(hexarena_search PRIVATE -ffp-contract=off ${HEXARENA_SEARCH_OPTIONS})
hexarena_module(sparring IN sparring LAYER 4 USES draw gtp play search)
