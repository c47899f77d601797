hexarena_test(project fuzz_targets
              TOOLS hex-analyze hex-engine hex-rate hex-record hex-tourney fake-engine)
add_dependencies(test-project hexarena_library)
get_property(modules GLOBAL PROPERTY HEXARENA_MODULES)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/modules.txt CONTENT "${modules}")
# A program on the installed library must be compiled as the library was.
target_compile_definitions(test-project PRIVATE
                           "HEXARENA_COMPILER=\"CXX='${CMAKE_CXX_COMPILER}' CXXFLAGS='${CMAKE_CXX_FLAGS}'\"")

# Each makes a build of its own, which a sanitizer here would not reach.
if(NOT HEXARENA_SANITIZED)
    add_test(NAME project.Install.TheMainJobRunsFromAClone
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/clone_test.sh)
    add_test(NAME project.Library.AProgramBuildsWithFetchContent
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetch_content_test.sh)
    set_tests_properties(project.Install.TheMainJobRunsFromAClone
                         project.Library.AProgramBuildsWithFetchContent PROPERTIES
                         LABELS slow RUN_SERIAL ON SKIP_RETURN_CODE 77 TIMEOUT 1200
                         ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endif()
