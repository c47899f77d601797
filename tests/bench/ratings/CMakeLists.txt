hexarena_benchmark(ratings hexarena::stats)
add_dependencies(bench-ratings hex-rate)
