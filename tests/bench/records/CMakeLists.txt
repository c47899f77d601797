hexarena_benchmark(records hexarena::games)
add_dependencies(bench-records hex-record)
