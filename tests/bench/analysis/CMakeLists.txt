hexarena_benchmark(analysis hexarena_source hexarena_sparring)
add_dependencies(bench-analysis hex-analyze hex-engine hex-tourney)
