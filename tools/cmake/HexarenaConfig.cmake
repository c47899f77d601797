# find_package(Hexarena) defines hexarena::hexarena and hexarena::records, and the targets of
# earlier releases, such as hexarena::source. Those named hexarena::internal_* may change.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
