hexarena_test(text hexarena_text)
