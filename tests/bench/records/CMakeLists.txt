hexarena_benchmark(records hexarena_games)
add_dependencies(bench-records hex-record)
