# Writes the headers as programs see them, for installing and for FetchContent alike:
#   cmake -DSOURCE=CHECKOUT -DOUTPUT=FOLDER -P stage_headers.cmake
#
#   OUTPUT/NAME.hpp              the documented interface, from lib/interface/
#   OUTPUT/internal/PATH.hpp     every other header of the library
#
# Includes between them become relative.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE stale RELATIVE ${OUTPUT} ${OUTPUT}/*.hpp)

# A file that would stay the same is not touched, so that nothing is compiled again.
function(stage path text)
    set(before "")
    if(EXISTS ${OUTPUT}/${path})
        file(READ ${OUTPUT}/${path} before)
    endif()
    if(NOT before STREQUAL text)
        file(WRITE ${OUTPUT}/${path} "${text}")
    endif()
    list(REMOVE_ITEM stale ${path})
    set(stale ${stale} PARENT_SCOPE)
endfunction()

# Sets `top` to the way from a staged file up to OUTPUT, such as "../../".
function(find_top path)
    string(REGEX REPLACE "[^/]+$" "" folder ${path})
    string(REGEX REPLACE "[^/]+" ".." top "${folder}")
    set(top "${top}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE headers RELATIVE ${SOURCE} ${SOURCE}/lib/*.hpp ${SOURCE}/formats/*.hpp)
foreach(header IN LISTS headers)
    string(REPLACE internal/lib/interface/ "" path internal/${header})
    find_top(${path})
    file(READ ${SOURCE}/${header} text)
    string(REPLACE "#include \"" "#include \"${top}internal/" text "${text}")
    stage(${path} "${text}")
endforeach()

foreach(path IN LISTS stale)
    file(REMOVE ${OUTPUT}/${path})
endforeach()
