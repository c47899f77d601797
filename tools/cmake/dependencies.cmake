# The minimum version of everything, and the libraries that Hexarena links.
# This file is installed, and find_package(Hexarena) includes it. Libraries that only the build needs
# are found in build_dependencies.cmake. The minimum CMake is in the first line of CMakeLists.txt.

# The compiler, by its CMAKE_CXX_COMPILER_ID, and the C library.
set(HEXARENA_MINIMUM_GNU 12)
set(HEXARENA_MINIMUM_Clang 19)
set(HEXARENA_MINIMUM_glibc 2.28)

# Libraries that are linked.
set(HEXARENA_MINIMUM_fmt 9)
set(HEXARENA_MINIMUM_LibArchive 3.3.3)
set(HEXARENA_MINIMUM_nlohmann_json 3.11)
set(HEXARENA_MINIMUM_OpenSSL 1.1.1)
set(HEXARENA_MINIMUM_SQLite3 3.32)
set(HEXARENA_MINIMUM_SQLiteCpp 3.2)
set(HEXARENA_MINIMUM_utf8proc 2.6)
set(HEXARENA_MINIMUM_ZLIB 1.2.11)

# Libraries that only the build needs.
set(HEXARENA_MINIMUM_Boost 1.74)
set(HEXARENA_MINIMUM_CLI11 2.1)
set(HEXARENA_MINIMUM_Eigen3 3.4)
set(HEXARENA_MINIMUM_libmicrohttpd 0.9.75)
set(HEXARENA_MINIMUM_pybind11 2.10)
set(HEXARENA_MINIMUM_Python 3.10)
set(HEXARENA_MINIMUM_range-v3 0.12)

# Records NAME as missing unless it was FOUND, and its VERSION, if known, is at least the minimum.
function(hexarena_require name found version)
    set(minimum "${HEXARENA_MINIMUM_${name}}")
    string(REGEX REPLACE "^GNU$" "GCC" wanted "${name}")
    if(minimum)
        string(APPEND wanted " ${minimum} or newer")
    endif()
    if(NOT found)
        set_property(GLOBAL APPEND PROPERTY HEXARENA_MISSING "${wanted}")
    elseif(minimum AND version AND version VERSION_LESS minimum)
        set_property(GLOBAL APPEND PROPERTY HEXARENA_MISSING "${wanted} (found ${version})")
        unset(${name}_DIR CACHE) # so that the next run searches again
    endif()
endfunction()

# Finds the package NAME unless its TARGET exists. Further arguments go to find_package.
function(hexarena_find name target)
    if(NOT TARGET ${target})
        # find_package is not given the minimum, since some packages refuse a newer major version.
        find_package(${name} QUIET ${ARGN})
        string(TOUPPER ${name} upper)
        set(version "${${name}_VERSION}")
        if(NOT version)
            set(version "${${upper}_VERSION}")
        endif()
        hexarena_require(${name} "${${name}_FOUND}" "${version}")
    endif()
endfunction()

# Finds the library that pkg-config calls MODULE, as the target PkgConfig::NAME.
function(hexarena_find_by_pkg_config name module)
    if(NOT TARGET PkgConfig::${name})
        find_package(PkgConfig QUIET)
        hexarena_require(pkg-config "${PKG_CONFIG_FOUND}" "")
        if(PKG_CONFIG_FOUND)
            pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${module})
            hexarena_require(${name} "${${name}_FOUND}" "${${name}_VERSION}")
        endif()
    endif()
endfunction()

# Ends the configuration with one list of all that is missing, if anything is.
function(hexarena_stop_if_missing)
    get_property(missing GLOBAL PROPERTY HEXARENA_MISSING)
    if(missing)
        list(REMOVE_DUPLICATES missing)
        list(JOIN missing "\n  " lines)
        message(FATAL_ERROR "Hexarena needs these, which are missing or too old:\n  ${lines}\n"
                "Install them with their headers, or name their folders in CMAKE_PREFIX_PATH. "
                "docs/building.md shows how to get them all without root.")
    endif()
endfunction()

function(hexarena_find_linked_libraries)
    # A project that adds Hexarena as a subdirectory sees these targets too.
    set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)

    hexarena_find(Threads Threads::Threads)
    hexarena_find(fmt fmt::fmt)
    hexarena_find(Iconv Iconv::Iconv) # part of glibc, but a library of its own in conda
    hexarena_find(LibArchive LibArchive::LibArchive)
    hexarena_find(nlohmann_json nlohmann_json::nlohmann_json)
    hexarena_find(OpenSSL OpenSSL::Crypto COMPONENTS Crypto)
    hexarena_find(SQLite3 SQLite::SQLite3)
    hexarena_find(SQLiteCpp SQLiteCpp)
    hexarena_find_by_pkg_config(utf8proc libutf8proc)
    hexarena_find(ZLIB ZLIB::ZLIB)

    # Recent CMake deprecates this name, but older CMake has no other and SQLiteCpp links it.
    if(TARGET SQLite::SQLite3)
        get_target_property(deprecated SQLite::SQLite3 DEPRECATION)
        if(deprecated)
            set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)
        endif()
    endif()
endfunction()

hexarena_find_linked_libraries()

# In Hexarena's own build, build_dependencies.cmake has more to add to the list.
if(CMAKE_FIND_PACKAGE_NAME STREQUAL "Hexarena")
    hexarena_stop_if_missing()
endif()
