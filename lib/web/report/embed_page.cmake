# Writes the definitions of the page's files to OUTPUT.
#
# The JavaScript modules become one, with main.js last. So each import must be a plain list of
# names, and no two modules may declare the same name at their top level.
file(READ page/report.html markup)
file(GLOB sheets page/*.css)
list(FILTER sheets EXCLUDE REGEX "/(report|narrow_and_print)\\.css$")
foreach(sheet IN ITEMS page/report.css ${sheets} page/narrow_and_print.css)
    file(READ ${sheet} rules)
    string(APPEND style "${rules}")
endforeach()
file(GLOB modules page/*.js)
list(FILTER modules EXCLUDE REGEX "/main\\.js$")
foreach(module IN LISTS modules ITEMS page/main.js)
    file(READ ${module} source)
    string(REGEX REPLACE "import {[^}]*} from \"[^\"]*\";\n" "" source "${source}")
    string(APPEND script "${source}")
endforeach()

file(WRITE ${OUTPUT} "#include \"lib/web/report/report_data.hpp\"\n\nnamespace hexarena {\n")
foreach(part markup style script)
    file(APPEND ${OUTPUT} "const std::string_view page_${part} = R\"page(${${part}})page\";\n")
endforeach()
file(APPEND ${OUTPUT} "}\n")
