add_library(toy STATIC toy.cc)
add_executable(toy_test toy_test.cc)
target_link_libraries(toy_test PRIVATE toy gridcheck::checker)
gridcheck_add_tests(toy TARGET toy_test GUIDED toy SMOKE_CASES 100 NIGHTLY_CASES 100 SHARDS 1)

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/toy.subject "gridcheck-subject 1\n")
# The campaign is to fail here, so this script runs it in its place.
set_tests_properties(toy.guided PROPERTIES DISABLED ON)
add_test(NAME toy.story COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/story $<TARGET_FILE:toy.guided>)
