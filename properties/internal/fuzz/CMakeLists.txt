# None of these is installed.
add_executable(fuzz_corpus EXCLUDE_FROM_ALL corpus_main.cc)
gridcheck_configure(fuzz_corpus)
target_link_libraries(fuzz_corpus PRIVATE gridcheck_properties)

option(GRIDCHECK_FUZZ "Build the libFuzzer targets; the fuzz preset has the flags" OFF)
add_library(gridcheck_fuzzer_entry OBJECT EXCLUDE_FROM_ALL fuzzer_main.cc)
gridcheck_configure(gridcheck_fuzzer_entry)
target_link_libraries(gridcheck_fuzzer_entry PUBLIC gridcheck_properties)

if(GRIDCHECK_FUZZ)
  add_custom_target(fuzzers)
  foreach(name core snapshot decoder seed subject reply terminal)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE gridcheck_fuzzer_entry)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
endif()
