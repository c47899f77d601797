# A compiler and every library, for building without root. docs/building.md has the commands.
name: hexarena
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64
  - sysroot_linux-64=2.28 # The oldest glibc on which the result runs.
  - cmake
  - ninja
  - pkgconf

  - cli11
  - eigen
  - fmt
  - libarchive=*=lgpl_* # The other variant links LZO, which is under the GPL.
  - libboost-headers
  - libiconv
  - libmicrohttpd
  - libutf8proc
  - nlohmann_json
  - openssl
  - range-v3
  - sqlitecpp
  - zlib

  # The variants without ICU, which would add 40 MB to the portable archive.
  - libsqlite=*=h0737f62_*
  - libxml2-16=*=hbdfff7e_*

  # For the sandbox.
  - bubblewrap

  # For the portable archive.
  - patchelf

  # For the Python package.
  - numpy
  - pip
  - pybind11
  - scikit-build-core

  # For the tests.
  - gmock
  - gtest
  - pytest
  - rapidcheck
