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
target_link_libraries(gridcheck_core PRIVATE hwy::hwy PkgConfig::utf8proc)
# Highway includes this file once for each SIMD target.
set_source_files_properties(internal/simd/kernels.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It does not exist until the build, and the linter reads the unity files without one.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/width_table.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
# The shared library must not get these, which alone use Abseil, along with their neighbours.
set_source_files_properties(internal/terminal_status.cc internal/stream_log.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

# The C interface.
add_library(gridcheck_core_c SHARED c/terminal.cc c/reading.cc)
add_library(gridcheck::core_c ALIAS gridcheck_core_c)
gridcheck_configure(gridcheck_core_c)
target_include_directories(gridcheck_core_c PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(gridcheck_core_c PRIVATE gridcheck_core)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
target_link_options(gridcheck_core_c PRIVATE LINKER:--as-needed LINKER:--version-script=${exports})
set_target_properties(gridcheck_core_c PROPERTIES OUTPUT_NAME gridcheck-core SOVERSION 0
  LINK_DEPENDS ${exports} INTERFACE_COMPILE_FEATURES "")
