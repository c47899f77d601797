hexarena_module(schedule IN schedule LAYER 2 USES rules stats PRIVATE range-v3::range-v3)
hexarena_module(terms IN terms LAYER 2 USES entry json play record rules schedule)
hexarena_module(config IN config LAYER 3 USES os process search terms)
hexarena_module(status IN status LAYER 4 USES lists PRIVATE range-v3::range-v3)

hexarena_module(store IN store LAYER 3 USES os process terms PRIVATE SQLiteCpp SQLite::SQLite3)
hexarena_module(executors IN executors LAYER 4 EXCEPT slurm USES config engines search)
hexarena_module(run IN run LAYER 4 USES config executors lists report source status
                PRIVATE range-v3::range-v3)
hexarena_module(slurm IN executors/slurm LAYER 4 USES executors run status PRIVATE range-v3::range-v3)
