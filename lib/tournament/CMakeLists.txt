hexarena_module(tournament USES config job report source status PRIVATE range-v3::range-v3)
