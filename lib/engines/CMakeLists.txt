hexarena_module(entry IN entry LAYER 2 USES settings)
hexarena_module(engines LAYER 3 EXCEPT entry entrants USES entry gtp json play process)
hexarena_module(entrants IN entrants LAYER 4 USES config engines store)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *.py *.cjs)
hexarena_embed(engines ${CMAKE_CURRENT_SOURCE_DIR}/embed_scripts.cmake ${scripts})
