hexarena_test(sparring IN sparring hexarena_sparring)
hexarena_test(search hexarena_search EXCEPT sparring)
# The brute force that the solver is checked against would otherwise take minutes.
target_compile_options(test-search PRIVATE $<$<CONFIG:Release>:-O1>)
