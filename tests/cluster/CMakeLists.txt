hexarena_test(cluster hexarena::cluster)
