hexarena_module(store USES os values PRIVATE SQLiteCpp SQLite::SQLite3)
