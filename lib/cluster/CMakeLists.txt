hexarena_module(cluster USES job status tournament PRIVATE range-v3::range-v3)
