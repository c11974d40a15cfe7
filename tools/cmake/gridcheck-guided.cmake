# What stands behind the GUIDED of gridcheck_add_tests(). The user's own targets stay as they are:
# their sources are compiled once more, under ASan and UBSan.

function(_gridcheck_add_guided_test name test cores)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND "${CMAKE_C_COMPILER_ID}" MATCHES "Clang|^$")
    _gridcheck_add_guided_program(${name}.guided ${test} "${cores}")
    add_test(NAME ${name}.guided COMMAND ${name}.guided ${ARGN})
  else()
    # The other tests work with any compiler, but a night without this one must not pass.
    add_test(NAME ${name}.guided COMMAND sh -c
             "echo 'A guided campaign needs clang: configure with CC=clang CXX=clang++' && exit 1")
  endif()
  set_tests_properties(${name}.guided PROPERTIES LABELS nightly TIMEOUT 86400
    ENVIRONMENT "GRIDCHECK_OUT=${CMAKE_CURRENT_BINARY_DIR}/gridcheck-runs/nightly/guided-${name}")
endfunction()

function(_gridcheck_add_guided_program program test cores)
  set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_executable(${program} ${CMAKE_CURRENT_BINARY_DIR}/${program}.cc)
  set(originals ${test} ${cores})
  list(REMOVE_DUPLICATES originals)
  # The test is watched too, for the core's inline functions, but its own lines do not count.
  set(not_core "/gridcheck/(case|check|gen|host)[.]h$")
  foreach(original IN LISTS originals)
    string(REPLACE ":" "_" copy ${program}.${original})
    _gridcheck_copy_target(${copy} ${original} "${originals}")
    # Before the target's own options, which may turn one of these off again.
    target_compile_options(${copy} BEFORE PRIVATE -O1 -g ${sanitize} -fprofile-instr-generate
      -fcoverage-mapping -fsanitize-coverage=inline-8bit-counters,pc-table)
    target_link_libraries(${program} PRIVATE ${copy})
    if(NOT original IN_LIST cores)
      get_target_property(files ${copy} SOURCES)
      list(TRANSFORM files REPLACE "[][().*+?^$|{}]" "\\\\\\0")
      string(JOIN "|" not_core ${not_core} ${files})
    endif()
  endforeach()

  _gridcheck_ask_clang(llvm_profdata -print-prog-name=llvm-profdata)
  _gridcheck_ask_clang(llvm_cov -print-prog-name=llvm-cov)
  set(source "")
  foreach(name llvm_profdata llvm_cov not_core)
    string(APPEND source "extern \"C\" const char gridcheck_${name}[] = R\"-(${${name}})-\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${program}.cc CONTENT "@source@" @ONLY)

  _gridcheck_ask_clang(libfuzzer -print-file-name=libclang_rt.fuzzer_no_main.a)
  if(NOT IS_ABSOLUTE "${libfuzzer}")
    _gridcheck_ask_clang(libfuzzer
      -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a)
  endif()
  if(NOT IS_ABSOLUTE "${libfuzzer}")
    message(FATAL_ERROR "${program} needs libFuzzer, which Debian has in libclang-rt-dev")
  endif()
  target_link_libraries(${program} PRIVATE gridcheck::guided ${libfuzzer})
  target_link_options(${program} PRIVATE ${sanitize} -fprofile-instr-generate LINKER:--wrap=main
    LINKER:--as-needed "$<TARGET_PROPERTY:${test},LINK_OPTIONS>")
  target_link_directories(${program} PRIVATE "$<TARGET_PROPERTY:${test},LINK_DIRECTORIES>")
endfunction()

function(_gridcheck_ask_clang result question)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${question} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

# An object library that is compiled as `original` is, and links all that it does but `copied`.
function(_gridcheck_copy_target copy original copied)
  get_target_property(sources ${original} SOURCES)
  if(NOT sources)
    message(FATAL_ERROR "GUIDED takes targets that are built from source, and ${original} is none. "
                        "For a core that is all in headers, name the test program.")
  endif()
  add_library(${copy} OBJECT EXCLUDE_FROM_ALL)
  get_target_property(folder ${original} SOURCE_DIR)
  foreach(source IN LISTS sources)
    if(NOT source MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
      get_source_file_property(generated ${source} TARGET_DIRECTORY ${original} GENERATED)
      if(generated)
        set_source_files_properties(${source} PROPERTIES GENERATED ON)
        add_dependencies(${copy} ${original})
      endif()
    endif()
    target_sources(${copy} PRIVATE "${source}")
  endforeach()
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
    set_property(TARGET ${copy} PROPERTY ${property} "$<TARGET_PROPERTY:${original},${property}>")
  endforeach()
  foreach(property C_STANDARD C_EXTENSIONS CXX_STANDARD CXX_EXTENSIONS)
    get_property(value TARGET ${original} PROPERTY ${property})
    set_property(TARGET ${copy} PROPERTY ${property} ${value})
  endforeach()
  set_target_properties(${copy} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  get_property(libraries TARGET ${original} PROPERTY LINK_LIBRARIES)
  list(REMOVE_ITEM libraries ${copied})
  set_property(TARGET ${copy} PROPERTY LINK_LIBRARIES ${libraries})
  set_property(TARGET ${copy} PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
endfunction()
