set(version_source ${CMAKE_CURRENT_BINARY_DIR}/version.cc)
add_custom_target(gridcheck_version BYPRODUCTS ${version_source}
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${version_source} -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/write_version.cmake)

gridcheck_library(tools FOLDERS internal LINK gridcheck_properties gridcheck::core ZLIB::ZLIB
  TEST_LINK gridcheck::core_c COLD "internal/(bench|commands|comparison|export|findings|upkeep)/")
target_sources(gridcheck_tools PRIVATE ${version_source})
set_source_files_properties(${version_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(gridcheck_tools gridcheck_version)

add_executable(gridcheck internal/gridcheck_main.cc)
gridcheck_configure(gridcheck)
# CLI11 takes long to optimize.
target_compile_options(gridcheck PRIVATE -O0)
gridcheck_link_campaigns_first(gridcheck)
target_link_libraries(gridcheck PRIVATE gridcheck_tools CLI11::CLI11)

if(GRIDCHECK_BUILD_TESTS)
  include(cmake/campaigns.cmake)
  include(cmake/faults.cmake)
endif()

if(TARGET tools_test)
  add_dependencies(tools_test gridcheck properties_test)
  gridcheck_long_tests(nightly tools_test Seeds/SelfCheck.* ${PROJECT_SOURCE_DIR})
  gridcheck_long_tests(soak tools_test Peers/ExportOfFindings.* ${PROJECT_SOURCE_DIR})
  target_compile_definitions(tools_test PRIVATE GRIDCHECK_BIN_DIR="$<TARGET_FILE_DIR:gridcheck>"
    GRIDCHECK_INSTALL_SUBJECTS="${CMAKE_CURRENT_BINARY_DIR}/adapters/cmake_install.cmake")
endif()

if(GRIDCHECK_FUZZ)
  add_executable(fuzz_recording internal/recordings/fuzzer_main.cc)
  gridcheck_configure(fuzz_recording)
  target_link_libraries(fuzz_recording PRIVATE gridcheck_tools)
  target_link_options(fuzz_recording PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_recording)
endif()

# The captures of real programs that `bench` reads.
file(GLOB captures ${PROJECT_SOURCE_DIR}/seeds/xterm/*programs.jsonl)
file(COPY ${captures} DESTINATION ${PROJECT_BINARY_DIR}/share/gridcheck)
install(FILES ${captures} DESTINATION share/gridcheck COMPONENT checker)

add_subdirectory(adapters)

# For tools/coverage. Workers leave by _exit, so they have to write their counts themselves.
if(GRIDCHECK_COVERAGE)
  target_compile_options(gridcheck_core PRIVATE --coverage -fprofile-abs-path -Og)
  target_link_options(gridcheck_core PUBLIC --coverage)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/properties/internal/process/worker.cc
    TARGET_DIRECTORY gridcheck_properties PROPERTIES COMPILE_DEFINITIONS GRIDCHECK_COVERAGE)
endif()
