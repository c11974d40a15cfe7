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

# gridcheck_library(NAME FOLDERS folder... [LINK library...] [TEST_LINK library...])
#
# Builds every .cc file below the folders into the library gridcheck_NAME, and every _test.cc file
# into NAME_test, whose cases carry the label `smoke`. A new file needs no CMake edit.
function(gridcheck_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINK;TEST_LINK")
  list(TRANSFORM arg_FOLDERS APPEND "/*.cc")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  set(tests ${sources})
  list(FILTER sources EXCLUDE REGEX "_(test|main)\\.cc$")
  list(FILTER tests INCLUDE REGEX "_test\\.cc$")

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

# Runs the tests that match `filter` under the label `nightly` too, with GRIDCHECK_NIGHTLY set.
function(gridcheck_nightly_tests target filter folder)
  gtest_discover_tests(${target} WORKING_DIRECTORY ${folder} DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60 TEST_FILTER ${filter} TEST_PREFIX nightly. NO_PRETTY_VALUES
    TEST_LIST nightly_${target} PROPERTIES LABELS nightly ENVIRONMENT GRIDCHECK_NIGHTLY=1)
endfunction()
