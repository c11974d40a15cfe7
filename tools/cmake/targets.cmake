# The compiler settings that all of the project's targets share.
function(gridcheck_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    -fno-semantic-interposition
    # An op without a rule must not compile.
    -Werror=switch
    # g++ 12 reports overlap in plain std::string concatenation (GCC bug 105651).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<BOOL:${GRIDCHECK_WERROR}>:-Werror>)
endfunction()

# The linker keeps the first copy of an inline function, which must be the optimized one.
function(gridcheck_link_campaigns_first target)
  target_link_options(${target} PRIVATE
    LINKER:--whole-archive,$<TARGET_FILE:gridcheck_model>,$<TARGET_FILE:gridcheck_properties>,--no-whole-archive)
endfunction()

# gridcheck_library(NAME FOLDERS folder... [LINK library...] [TEST_LINK library...] [COLD regex])
#
# Builds every .cc file below the folders into the library gridcheck_NAME, and every _test.cc file
# into NAME_test, whose cases carry the label `smoke`. A new file needs no CMake edit.
# Files whose paths match COLD have no inner loop. They are optimized little, in half the time.
function(gridcheck_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" COLD "FOLDERS;LINK;TEST_LINK")
  list(TRANSFORM arg_FOLDERS APPEND "/*.cc")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  set(tests ${sources})
  list(FILTER sources EXCLUDE REGEX "_(test|main)\\.cc$")
  list(FILTER tests INCLUDE REGEX "_test\\.cc$")

  if(arg_COLD)
    set(cold ${sources})
    list(FILTER cold INCLUDE REGEX ${arg_COLD})
    list(REMOVE_ITEM sources ${cold})
    add_library(gridcheck_${name}_cold OBJECT ${cold})
    gridcheck_configure(gridcheck_${name}_cold)
    target_compile_options(gridcheck_${name}_cold PRIVATE
      $<$<CONFIG:Release>:-Og> $<$<CONFIG:Sanitize>:-O0>)
    target_link_libraries(gridcheck_${name}_cold PRIVATE ${arg_LINK})
    list(APPEND sources $<TARGET_OBJECTS:gridcheck_${name}_cold>)
  endif()

  add_library(gridcheck_${name} STATIC ${sources})
  gridcheck_configure(gridcheck_${name})
  target_link_libraries(gridcheck_${name} PUBLIC ${arg_LINK})

  if(GRIDCHECK_BUILD_TESTS AND tests)
    add_executable(${name}_test ${tests})
    gridcheck_configure(${name}_test)
    # The work is in the libraries, so optimizing the tests would only slow the build.
    target_compile_options(${name}_test PRIVATE -O0)
    target_link_libraries(${name}_test PRIVATE gridcheck_${name} GTest::gmock_main ${arg_TEST_LINK})
    # Tests read committed data by its path from the top of the tree.
    gtest_discover_tests(${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
      TEST_PREFIX ${name}. NO_PRETTY_VALUES PROPERTIES LABELS smoke)
  endif()
endfunction()

# Runs the tests that match `filter` under `label` too, with GRIDCHECK_NIGHTLY set.
function(gridcheck_long_tests label target filter folder)
  gtest_discover_tests(${target} WORKING_DIRECTORY ${folder} DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60 TEST_FILTER ${filter} TEST_PREFIX ${label}. NO_PRETTY_VALUES
    TEST_LIST ${label}_${target} PROPERTIES LABELS ${label} ENVIRONMENT GRIDCHECK_NIGHTLY=1)
endfunction()
