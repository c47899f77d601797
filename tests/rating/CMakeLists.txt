hexarena_test(rating hexarena::rating)
