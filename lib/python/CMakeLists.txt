# The target hexarena_python makes build/python/hexarena: the files of hexarena/, and `_core`.
set(package ${PROJECT_BINARY_DIR}/python/hexarena)

Python_add_library(python_core MODULE WITH_SOABI)
hexarena_add_sources(python_core)
hexarena_check_types(python_core)
hexarena_use_modules(python_core python 5 "" analysis cli cli_files interface sparring)
target_link_libraries(python_core PRIVATE fmt::fmt pybind11::headers)
# Another extension in the process may hold other versions of the same templates.
target_link_options(python_core PRIVATE LINKER:--exclude-libs,ALL)
target_link_options(python_core PRIVATE LINKER:--wrap=__cxa_atexit) # See module.cpp.
set_target_properties(python_core PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                      CXX_VISIBILITY_PRESET hidden UNITY_BUILD_MODE GROUP)

# Two units, so that an edit does not compile every binding again.
file(GLOB all CONFIGURE_DEPENDS *.cpp)
file(GLOB playing play*.cpp position*.cpp measure*.cpp)
set_source_files_properties(${all} PROPERTIES UNITY_GROUP data)
set_source_files_properties(${playing} "" PROPERTIES UNITY_GROUP playing)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/hexarena
     hexarena/*.py hexarena/*.pyi hexarena/py.typed)
foreach(file IN LISTS files)
    add_custom_command(OUTPUT ${package}/${file} DEPENDS hexarena/${file} COMMAND ${CMAKE_COMMAND} -E
                       copy ${CMAKE_CURRENT_SOURCE_DIR}/hexarena/${file} ${package}/${file})
endforeach()
list(TRANSFORM files PREPEND ${package}/)
add_custom_target(hexarena_python ALL DEPENDS ${files})
add_dependencies(hexarena_python python_core hex-engine hex-tourney)

# What pyproject.toml puts in a wheel, beside hexarena/. The tools are the programs themselves, since
# a wrapper would slow each start of hex-engine and be taken for its identity.
if(SKBUILD)
    set(tools hex-analyze hex-engine hex-rate hex-record hex-tourney)
    # A wheel then also finds the libraries of another conda environment than its build's.
    set_target_properties(${tools} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
    set_target_properties(python_core PROPERTIES INSTALL_RPATH "$ORIGIN/../../..")
    install(TARGETS ${tools} DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
    install(TARGETS python_core DESTINATION hexarena COMPONENT python)
endif()
