hexarena_module(store USES os process values PRIVATE SQLiteCpp SQLite::SQLite3)
