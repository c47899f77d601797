hexarena_module(report IN report LAYER 4 USES lists openings source status turns)
file(GLOB page_files CONFIGURE_DEPENDS report/page/*)
hexarena_embed(report ${CMAKE_CURRENT_SOURCE_DIR}/report/embed_page.cmake ${page_files})

hexarena_module(serve IN serve LAYER 4 USES report status
                PRIVATE $<BUILD_INTERFACE:PkgConfig::libmicrohttpd>)
