hexarena_benchmark(cluster hexarena::cluster)
add_dependencies(bench-cluster hex-tourney hex-engine)
