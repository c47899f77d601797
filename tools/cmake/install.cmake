# `cmake --install` and `cpack`: the component `tools`, and the component `library` for programmers.
include(CMakePackageConfigHelpers)

install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hexarena/docs COMPONENT tools)
install(DIRECTORY examples/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hexarena/examples
        COMPONENT tools USE_SOURCE_PERMISSIONS PATTERN quickstart.sh EXCLUDE PATTERN *.db EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hexarena COMPONENT tools)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Hexarena)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/hexarena DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
        COMPONENT library)
install(EXPORT Hexarena NAMESPACE hexarena:: FILE targets.cmake DESTINATION ${package_dir}
        COMPONENT library)
write_basic_package_version_file(HexarenaConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES tools/cmake/HexarenaConfig.cmake tools/cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/HexarenaConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT library)

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

# cpack makes Debian packages where their dependencies can be worked out, and otherwise a .tar.gz.
find_program(HEXARENA_DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(HEXARENA_FILE file)
if(HEXARENA_DPKG_SHLIBDEPS AND HEXARENA_FILE AND NOT DEFINED ENV{CONDA_BUILD_SYSROOT})
    set(CPACK_GENERATOR DEB)
else()
    set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_PACKAGE_CONTACT "The Hexarena maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_TOOLS_PACKAGE_NAME hexarena)
set(CPACK_DEBIAN_TOOLS_PACKAGE_SECTION games)
set(CPACK_DEBIAN_TOOLS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_TOOLS_PACKAGE_RECOMMENDS "bubblewrap, librsvg2-bin, python3")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libhexarena-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS libarchive-dev libfmt-dev
       libsqlite3-dev libsqlitecpp-dev libssl-dev libutf8proc-dev nlohmann-json3-dev
       pkgconf zlib1g-dev)
include(CPack)
