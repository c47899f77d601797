hexarena_test(model hexarena_tourney_commands)
target_compile_options(test-model PRIVATE $<$<CONFIG:Release>:-O1>)
