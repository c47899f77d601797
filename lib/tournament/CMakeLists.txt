hexarena_module(tournament USES config job rating report source status PRIVATE range-v3::range-v3)
