hexarena_benchmark(spectators hexarena_store)
add_dependencies(bench-spectators hex-tourney hex-engine fake-engine)
