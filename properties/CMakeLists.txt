gridcheck_library(properties FOLDERS internal
  LINK gridcheck_core gridcheck_reports gridcheck_shrinkers
       absl::flat_hash_set absl::function_ref absl::time rapidcheck
       nlohmann_json::nlohmann_json simdjson::simdjson ${CMAKE_DL_LIBS})
target_include_directories(gridcheck_properties
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(gridcheck_properties PRIVATE GRIDCHECK_VERSION="${PROJECT_VERSION}")

add_subdirectory(internal/fuzz)

if(TARGET properties_test)
  gridcheck_nightly_tests(properties_test Property.* ${PROJECT_BINARY_DIR})
endif()
