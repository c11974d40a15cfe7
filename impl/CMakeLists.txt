# The width table is generated from the utf8proc that the core links.
add_executable(gridcheck_width_table internal/unicode/width_table_main.cc internal/unicode/rules.cc)
gridcheck_configure(gridcheck_width_table)
target_link_libraries(gridcheck_width_table PRIVATE PkgConfig::utf8proc)
set_target_properties(gridcheck_width_table PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT width_table.cc COMMAND gridcheck_width_table width_table.cc
  DEPENDS gridcheck_width_table COMMENT "Generating the width table")

gridcheck_library(core FOLDERS internal LINK absl::status absl::statusor)
add_library(gridcheck::core ALIAS gridcheck_core)
target_sources(gridcheck_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/width_table.cc)
target_include_directories(gridcheck_core PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(gridcheck_core PRIVATE absl::strings absl::str_format hwy::hwy
  PkgConfig::utf8proc)
# Highway includes this file once for each SIMD target.
set_source_files_properties(internal/simd/kernels.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It does not exist until the build, and the linter reads the unity files without one.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/width_table.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
