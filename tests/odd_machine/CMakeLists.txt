add_library(odd-machine MODULE odd_machine.cpp)
set_target_properties(odd-machine PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_compile_options(odd-machine PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(odd-machine PRIVATE -fno-sanitize=all)
