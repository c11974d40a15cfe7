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

# Only a guided campaign's program links this.
add_library(gridcheck_guided STATIC internal/guided/libfuzzer_main.cc)
add_library(gridcheck::guided ALIAS gridcheck_guided)
gridcheck_configure(gridcheck_guided)
target_link_libraries(gridcheck_guided PUBLIC gridcheck_properties)

if(GRIDCHECK_BUILD_TESTS AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  _gridcheck_add_guided_program(guided_core gridcheck_core gridcheck_core)
  target_sources(guided_core PRIVATE internal/api/guided_core_main.cc)
  gridcheck_configure(guided_core)
  target_compile_definitions(guided_core PRIVATE GRIDCHECK_SEEDS="${PROJECT_SOURCE_DIR}/seeds")
  set_target_properties(guided_core PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_subdirectory(internal/fuzz)

if(TARGET properties_test)
  gridcheck_link_campaigns_first(properties_test)
  gridcheck_long_tests(nightly properties_test Property.*:EraseOptions.* ${PROJECT_BINARY_DIR})
endif()
