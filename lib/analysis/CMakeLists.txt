hexarena_module(openings IN openings LAYER 4 USES draw stats PRIVATE range-v3::range-v3)
hexarena_module(analysis LAYER 4 EXCEPT openings USES executors games lists openings
                PRIVATE range-v3::range-v3)
