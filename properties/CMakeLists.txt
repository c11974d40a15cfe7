gridcheck_library(properties FOLDERS internal
  LINK gridcheck_core gridcheck_reports gridcheck_shrinkers
       absl::flat_hash_set absl::function_ref absl::time rapidcheck
       nlohmann_json::nlohmann_json simdjson::simdjson ${CMAKE_DL_LIBS})
target_include_directories(gridcheck_properties
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(gridcheck_properties PRIVATE GRIDCHECK_VERSION="${PROJECT_VERSION}")
# What these use of Debian's rapidcheck cannot go into a shared object, so they must not come along
# with their neighbours.
set_source_files_properties(internal/api/agreement.cc internal/api/gen.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

# Findings quote the rules.
set(rules ${PROJECT_SOURCE_DIR}/docs/rules.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rules})
file(READ ${rules} rules_text)
configure_file(internal/triage/rules_text.cc.in rules_text.cc @ONLY)
target_sources(gridcheck_properties PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rules_text.cc)

add_subdirectory(internal/fuzz)

if(TARGET properties_test)
  gridcheck_link_campaigns_first(properties_test)
  gridcheck_long_tests(nightly properties_test Property.*:EraseOptions.* ${PROJECT_BINARY_DIR})
endif()
