hexarena_test(stats IN stats hexarena_stats)
# The simulations play millions of games.
target_compile_options(test-stats PRIVATE $<$<CONFIG:Release>:-O1>)
hexarena_test(lists IN lists hexarena_lists)
