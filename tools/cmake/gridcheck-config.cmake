# find_package(gridcheck) gives the command gridcheck::gridcheck, the libraries gridcheck::checker
# and gridcheck::core, and gridcheck_add_tests(). With COMPONENTS core it gives the core alone.

include(CMakeFindDependencyMacro)
find_dependency(gridcheck-core HINTS ${CMAKE_CURRENT_LIST_DIR}/../gridcheck-core)
if(gridcheck_FIND_COMPONENTS STREQUAL "core")
  return()
endif()
find_dependency(rapidcheck)
find_dependency(nlohmann_json)
find_dependency(simdjson)
include(${CMAKE_CURRENT_LIST_DIR}/gridcheck-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/gridcheck-tests.cmake)
