hexarena_module(tourney_commands LAYER 5 USES slurm commands engine_commands terminal PRIVATE range-v3::range-v3)
