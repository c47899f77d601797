hexarena_test(sparring hexarena::sparring)
