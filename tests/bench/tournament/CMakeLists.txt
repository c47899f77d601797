hexarena_benchmark(tournament hexarena_store)
add_dependencies(bench-tournament hex-tourney hex-engine fake-engine)
