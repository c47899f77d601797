hexarena_benchmark(ratings hexarena_stats)
add_dependencies(bench-ratings hex-rate)
