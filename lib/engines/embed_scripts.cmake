# Writes the definition of `embedded_scripts` to OUTPUT.
file(GLOB_RECURSE scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.py *.cjs)
file(WRITE ${OUTPUT} "#include \"lib/engines/program.hpp\"\n\n"
     "const std::map<std::string_view, std::string_view>& hexarena::embedded_scripts() {\n"
     "static const std::map<std::string_view, std::string_view> scripts{\n")
foreach(script IN LISTS scripts)
    file(READ ${script} text)
    file(APPEND ${OUTPUT} "{\"${script}\", R\"script(${text})script\"},\n")
endforeach()
file(APPEND ${OUTPUT} "};\nreturn scripts;\n}\n")
