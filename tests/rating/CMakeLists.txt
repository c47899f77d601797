hexarena_test(rating hexarena_rating)
