# Defines hexarena::hexarena and hexarena::records. Targets named hexarena::internal_* may change.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
