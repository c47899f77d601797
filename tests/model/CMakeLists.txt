hexarena_test(model hexarena_run)
target_compile_options(test-model PRIVATE $<$<CONFIG:Release>:-O1>)
