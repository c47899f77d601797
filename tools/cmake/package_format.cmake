# cpack makes Debian packages where their dependencies can be worked out, and otherwise a .tar.gz.
find_program(HEXARENA_DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(HEXARENA_FILE file)
if(HEXARENA_DPKG_SHLIBDEPS AND HEXARENA_FILE AND NOT DEFINED ENV{CONDA_BUILD_SYSROOT})
    set(CPACK_GENERATOR DEB)
else()
    set(CPACK_GENERATOR TGZ)
endif()
