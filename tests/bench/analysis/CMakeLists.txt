hexarena_benchmark(analysis hexarena_sparring)
add_dependencies(bench-analysis hex-analyze)
