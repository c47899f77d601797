hexarena_test(e2e-cluster hexarena_store TOOLS hex-tourney hex-engine fake-engine)
