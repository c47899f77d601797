hexarena_benchmark(analysis hexarena::sparring)
add_dependencies(bench-analysis hex-analyze)
