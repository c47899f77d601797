hexarena_test(serve hexarena_serve)
