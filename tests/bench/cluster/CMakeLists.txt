hexarena_benchmark(cluster hexarena_cluster)
add_dependencies(bench-cluster hex-tourney hex-engine)
