hexarena_module(openings IN openings LAYER 4 USES draw stats PRIVATE range-v3::range-v3)
hexarena_module(turns IN turns LAYER 4 USES record)
hexarena_module(analysis LAYER 4 EXCEPT openings turns USES executors games lists openings turns
                PRIVATE range-v3::range-v3)
