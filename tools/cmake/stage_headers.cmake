# Writes the headers as programs see them, for installing and for FetchContent alike:
#   cmake -DSOURCE=CHECKOUT -DOUTPUT=FOLDER -P stage_headers.cmake
#
#   OUTPUT/NAME.hpp              the documented interface, from lib/interface/
#   OUTPUT/internal/PATH.hpp     every other header of the library
#   OUTPUT/PATH.hpp              a forwarding header for each line of released_headers.txt
#
# Includes between them become relative. So a forwarding header can offer all that its name once
# did, even where a header of that name still exists, without being seen by the library's own.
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

file(READ ${SOURCE}/lib/compat/released_headers.txt table)
string(REGEX REPLACE "#[^\n]*" "" table "${table}")
string(REGEX REPLACE "\n +" " " table "${table}")
string(REGEX MATCHALL "[^\n]+" lines "${table}")
foreach(line IN LISTS lines)
    string(REGEX MATCHALL "[^ :]+" words "${line}")
    list(POP_FRONT words name)
    find_top(${name})
    set(text "#pragma once\n\n// What ${name}.hpp offered when it was released.\n\n")
    set(folder ${top}internal/)
    foreach(word IN LISTS words)
        if(word STREQUAL "+")
            set(folder ${top})
        elseif(word MATCHES "^<")
            string(APPEND text "#include ${word}\n")
        else()
            string(APPEND text "#include \"${folder}${word}.hpp\"\n")
        endif()
    endforeach()
    stage(${name}.hpp "${text}")
endforeach()

foreach(path IN LISTS stale)
    file(REMOVE ${OUTPUT}/${path})
endforeach()
