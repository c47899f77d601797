hexarena_test(stats hexarena_stats)
# The simulations play millions of games.
target_compile_options(test-stats PRIVATE $<$<CONFIG:Release>:-O1>)
