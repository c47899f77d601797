hexarena_module(event LAYER 2 EXCEPT config executors intake run status store
                USES entry play record rules settings stats table PRIVATE range-v3::range-v3)
set_source_files_properties(formats/registry.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
hexarena_module(config IN config LAYER 3 USES os process search event lists)
hexarena_module(status IN status LAYER 4 USES config lists search store PRIVATE range-v3::range-v3)

hexarena_module(store IN store LAYER 3 USES event lists os process PRIVATE SQLiteCpp SQLite::SQLite3)
hexarena_module(executors IN executors LAYER 4 USES config engines search store PRIVATE range-v3::range-v3)
hexarena_module(run IN run LAYER 4 USES config entrants executors source status
                PRIVATE range-v3::range-v3)
hexarena_module(intake IN intake LAYER 4 USES config engines source)
