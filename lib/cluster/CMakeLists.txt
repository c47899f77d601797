hexarena_module(cluster USES job status tournament)
