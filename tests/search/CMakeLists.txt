hexarena_test(search hexarena_search)
# The brute force that the solver is checked against would otherwise take minutes.
target_compile_options(test-search PRIVATE $<$<CONFIG:Release>:-O1>)
