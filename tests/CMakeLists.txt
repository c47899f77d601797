find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(HEXARENA_SANITIZED 0)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(HEXARENA_SANITIZED 1)
endif()

# The tests' own code is not optimised, which halves their build time; the library's is.
add_compile_options($<$<CONFIG:Release>:-O0>)

# hexarena_test(NAME [IN folder] libraries... [EXCEPT subfolders...] [TOOLS programs...]) makes one
# test program of a folder. Its tests are called NAME.Suite.Test, and may run the programs named.
function(hexarena_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" IN "EXCEPT;TOOLS")
    add_executable(test-${name})
    hexarena_add_sources(test-${name} IN ${arg_IN} EXCEPT ${arg_EXCEPT})
    set_target_properties(test-${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(test-${name} PRIVATE test_support GTest::gmock_main
                          ${arg_UNPARSED_ARGUMENTS})
    if(arg_TOOLS)
        add_dependencies(test-${name} ${arg_TOOLS})
    endif()
    gtest_discover_tests(test-${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                         NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# hexarena_benchmark(NAME libraries...) makes build/bench/NAME of the folder NAME.
function(hexarena_benchmark name)
    add_executable(bench-${name})
    hexarena_add_sources(bench-${name} IN ${name})
    set_target_properties(bench-${name} PROPERTIES OUTPUT_NAME ${name}
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
    target_compile_options(bench-${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    target_link_libraries(bench-${name} PRIVATE test_support ${ARGN})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
