hexarena_module(tourney_commands USES cluster commands engine_commands terminal PRIVATE range-v3::range-v3)
