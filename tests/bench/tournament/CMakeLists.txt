hexarena_benchmark(tournament hexarena::store)
add_dependencies(bench-tournament hex-tourney hex-engine fake-engine)
