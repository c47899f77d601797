# Finds all that building Hexarena needs, or ends with a list of what is missing.
# The libraries here are header-only, or only a tool needs them: link them as $<BUILD_INTERFACE:...>,
# since find_package(Hexarena) does not look for them. Minimum versions are in dependencies.cmake.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)

# Not find_package: CMake 4 has dropped FindBoost, and conda's headers come without BoostConfig.
function(hexarena_find_boost_headers)
    if(TARGET Boost::headers)
        return()
    endif()
    find_path(Boost_INCLUDE_DIR boost/graph/adjacency_list.hpp
              HINTS ${Boost_ROOT} ENV Boost_ROOT ENV BOOST_ROOT PATH_SUFFIXES include)
    set(version "")
    if(Boost_INCLUDE_DIR)
        file(STRINGS ${Boost_INCLUDE_DIR}/boost/version.hpp line REGEX "^#define BOOST_LIB_VERSION")
        string(REGEX REPLACE ".*\"([0-9]+)_([0-9]+).*" "\\1.\\2" version "${line}")
        add_library(Boost::headers INTERFACE IMPORTED)
        target_include_directories(Boost::headers INTERFACE ${Boost_INCLUDE_DIR})
    endif()
    hexarena_require(Boost "${Boost_INCLUDE_DIR}" "${version}")
endfunction()

hexarena_require("${CMAKE_CXX_COMPILER_ID}" TRUE "${CMAKE_CXX_COMPILER_VERSION}")

hexarena_find_boost_headers()
hexarena_find(CLI11 CLI11::CLI11)
hexarena_find(Eigen3 Eigen3::Eigen NO_MODULE)
hexarena_find_by_pkg_config(libmicrohttpd libmicrohttpd)
hexarena_find(range-v3 range-v3::range-v3)

if(HEXARENA_PYTHON)
    # Debian's NumPy and pytest serve its own Python, whichever other is first on the PATH.
    if(NOT Python_EXECUTABLE AND NOT DEFINED ENV{CONDA_BUILD_SYSROOT} AND EXISTS /etc/debian_version)
        set(Python_EXECUTABLE /usr/bin/python3)
    endif()
    # Not hexarena_find, whose scope would hide the variables that Python_add_library reads.
    find_package(Python QUIET COMPONENTS Interpreter Development.Module)
    hexarena_require(Python "${Python_FOUND}" "${Python_VERSION}")
    set(PYBIND11_NOPYTHON ON)
    hexarena_find(pybind11 pybind11::headers CONFIG)
endif()

if(HEXARENA_TESTS)
    hexarena_find(GTest GTest::gmock_main)
    hexarena_find(rapidcheck rapidcheck)
endif()

hexarena_stop_if_missing()

# Installed tools keep finding libraries that lie outside the system's folders.
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
    set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
