# A small project that uses gridcheck as another project would. CI builds it outside the checkout.

cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

option(CORE_ONLY "Embed the core, without the checker" OFF)
set(GRIDCHECK_URL "" CACHE STRING "A git URL to fetch gridcheck from; empty to find an installed one")
set(GRIDCHECK_TAG main CACHE STRING "The commit to fetch")

if(GRIDCHECK_URL)
  include(FetchContent)
  if(CORE_ONLY)
    set(GRIDCHECK_BUILD_CHECKER OFF)
  endif()
  FetchContent_Declare(gridcheck GIT_REPOSITORY ${GRIDCHECK_URL} GIT_TAG ${GRIDCHECK_TAG})
  FetchContent_MakeAvailable(gridcheck)
elseif(CORE_ONLY)
  find_package(gridcheck-core 0.1 REQUIRED)
else()
  find_package(gridcheck 0.1 REQUIRED)
endif()

enable_testing()
add_executable(embed embed.cc)
target_link_libraries(embed PRIVATE gridcheck::core)
add_test(NAME embed COMMAND embed)
set_tests_properties(embed PROPERTIES LABELS smoke)

if(NOT CORE_ONLY)
  gridcheck_add_tests(by_name SUBJECT core PROPERTIES grid chunks SEEDS seeds
                      SMOKE_CASES 100 NIGHTLY_CASES 202)

  add_executable(linked linked.cc)
  target_link_libraries(linked PRIVATE gridcheck::checker gridcheck::core)
  gridcheck_add_tests(linked TARGET linked SMOKE_CASES 100 NIGHTLY_CASES 202)

  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    add_subdirectory(guided)
  endif()

  find_package(GTest REQUIRED)
  add_executable(property_test property_test.cc)
  target_link_libraries(property_test PRIVATE gridcheck::checker GTest::gtest_main)
  add_test(NAME property COMMAND property_test)
endif()
