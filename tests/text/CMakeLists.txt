hexarena_test(text hexarena_terminal)
