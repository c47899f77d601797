hexarena_test(model hexarena::tournament)
target_compile_options(test-model PRIVATE $<$<CONFIG:Release>:-O1>)
