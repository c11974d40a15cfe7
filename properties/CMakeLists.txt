gridcheck_library(properties FOLDERS internal
  LINK gridcheck_core gridcheck_reports gridcheck_shrinkers
       absl::flat_hash_set absl::function_ref absl::time rapidcheck
       nlohmann_json::nlohmann_json simdjson::simdjson ${CMAKE_DL_LIBS})
target_include_directories(gridcheck_properties
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(gridcheck_properties PRIVATE GRIDCHECK_VERSION="${PROJECT_VERSION}")

add_subdirectory(internal/fuzz)

if(TARGET properties_test)
  gtest_discover_tests(properties_test WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER Property.* TEST_PREFIX nightly.
    TEST_LIST nightly_properties PROPERTIES LABELS nightly ENVIRONMENT GRIDCHECK_NIGHTLY=1)
endif()
