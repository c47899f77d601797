hexarena_test(e2e-cluster hexarena::store TOOLS hex-tourney hex-engine fake-engine)
