# Programs that only read and write records link this module, so it must not use os, process or
# store, directly or indirectly.
hexarena_module(games HOT USES json record sgf table PRIVATE range-v3::range-v3 Threads::Threads)
