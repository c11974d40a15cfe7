# Builds each planted fault into a module: copies of the sources that it changes, linked ahead of the
# core's archive so that they take the place of the originals.

# The others are built by the target `faults`.
set(smoke_faults cuf-keeps-pending-wrap history-ring-slips snapshot-drops-unfinished
  write-closes-cluster matcher-no-exemption matcher-largest-shift erase-takes-whole-pen
  decrc-loses-origin deccra-smears-overlap decfra-leaves-half deccara-ignores-extent
  decic-passes-bottom-margin sgr-ends-protection run-ignores-single-shift ris-leaves-cursor-hidden
  decrqm-confuses-mouse-modes screens-share-keyboard-stack snapshot-drops-mouse-encoding
  saved-column-is-a-byte link-table-holds-1024 yi-radicals-are-narrow resize-keeps-old-bottom
  two-regions-scroll-as-one places-below-region-slip title-stack-has-no-limit)

# In a unity build the original would come along with its neighbours.
if(NOT GRIDCHECK_LINT_ONLY)
  set_target_properties(gridcheck_core PROPERTIES UNITY_BUILD OFF)
  target_precompile_headers(gridcheck_core PRIVATE ${PROJECT_SOURCE_DIR}/impl/internal/screen/emulator.h)
endif()

add_executable(gridcheck_plant ${PROJECT_SOURCE_DIR}/seeds/internal/plant_main.cc)
gridcheck_configure(gridcheck_plant)
target_link_libraries(gridcheck_plant PRIVATE gridcheck_seeds)
set_target_properties(gridcheck_plant PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(gridcheck_fault_entry OBJECT ${PROJECT_SOURCE_DIR}/properties/internal/subjects/planted/module_main.cc)
gridcheck_configure(gridcheck_fault_entry)
target_link_libraries(gridcheck_fault_entry PRIVATE gridcheck_properties)

# Faulty code leaves things unused, and is never timed.
function(gridcheck_configure_fault target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -w -O0)
  target_link_libraries(${target} PRIVATE gridcheck_properties hwy::hwy)
  set_target_properties(${target} PROPERTIES DEFINE_SYMBOL "" UNITY_BUILD OFF
    EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# No fault changes a header, so the modules share them precompiled.
file(CONFIGURE OUTPUT fault_headers.cc CONTENT "")
add_library(gridcheck_fault_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/fault_headers.cc)
gridcheck_configure_fault(gridcheck_fault_headers)
target_precompile_headers(gridcheck_fault_headers PRIVATE
  ${PROJECT_SOURCE_DIR}/impl/internal/screen/emulator.h)

add_custom_target(faults)
set(fault_folder ${PROJECT_BINARY_DIR}/faults)

function(gridcheck_add_faulty_core name)
  add_library(fault_${name} MODULE EXCLUDE_FROM_ALL ${ARGN} $<TARGET_OBJECTS:gridcheck_fault_entry>)
  gridcheck_configure_fault(fault_${name})
  target_precompile_headers(fault_${name} REUSE_FROM gridcheck_fault_headers)
  target_link_options(fault_${name} PRIVATE LINKER:-Bsymbolic LINKER:--exclude-libs,ALL LINKER:--gc-sections)
  set_target_properties(fault_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY ${fault_folder})
endfunction()

function(gridcheck_add_fault name definition)
  # Copying it also makes a change to it configure again.
  configure_file(${definition} ${fault_folder}/${name}.fault COPYONLY)
  file(STRINGS ${definition} files REGEX "^file ")
  list(TRANSFORM files REPLACE "^file +" "")
  list(TRANSFORM files STRIP)
  list(REMOVE_DUPLICATES files)
  set(copies "")
  foreach(file IN LISTS files)
    if(NOT file MATCHES "^impl/.*\\.cc$")
      message(FATAL_ERROR "${definition}: ${file} is not one of the core's .cc files")
    endif()
    string(REPLACE "/" "_" copy ${file})
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/planted/${name}/${copy})
    add_custom_command(OUTPUT ${copy} COMMAND gridcheck_plant ${definition} ${file} ${copy}
      DEPENDS ${definition} ${PROJECT_SOURCE_DIR}/${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMENT "Planting ${name}" VERBATIM)
    list(APPEND copies ${copy})
  endforeach()

  # So that every build fails on a fault that no longer applies.
  add_custom_target(plant_${name} ALL DEPENDS ${copies})
  gridcheck_add_faulty_core(${name} ${copies})
  add_dependencies(fault_${name} plant_${name})
  add_dependencies(faults fault_${name})
endfunction()

file(GLOB stale ${fault_folder}/*.fault)
if(stale)
  file(REMOVE ${stale})
endif()
file(GLOB definitions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/seeds/faults/*.fault)
foreach(definition IN LISTS definitions)
  cmake_path(GET definition STEM name)
  gridcheck_add_fault(${name} ${definition})
endforeach()

# tools/mutate.py writes each mutant in turn to this file.
set(mutant ${PROJECT_BINARY_DIR}/mutant/impl/mutant.cc)
if(NOT EXISTS ${mutant})
  file(WRITE ${mutant} "")
endif()
gridcheck_add_faulty_core(mutant ${mutant})
# The generators were mended on earlier mutants than these. Mend them on none from here on.
add_test(NAME nightly.mutants COMMAND ${PROJECT_SOURCE_DIR}/tools/mutate.py
  --build ${PROJECT_BINARY_DIR} --skip 1500 --count 80)
set_tests_properties(nightly.mutants PROPERTIES LABELS nightly TIMEOUT 3600 RUN_SERIAL ON)

add_test(NAME smoke.corpus COMMAND sh -c "exec \"$0\" replay --subject core *.seed"
  $<TARGET_FILE:gridcheck> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/seeds/core.corpus)
set_tests_properties(smoke.corpus PROPERTIES LABELS smoke)

add_test(NAME smoke.faults COMMAND gridcheck faults --seeds 1 ${smoke_faults})
set_tests_properties(smoke.faults PROPERTIES LABELS smoke)
add_test(NAME nightly.faults COMMAND gridcheck faults --seeds 3)
set_tests_properties(nightly.faults PROPERTIES LABELS nightly TIMEOUT 3600)

# These tests use planted faults as their faulty subjects.
foreach(name IN LISTS smoke_faults)
  add_dependencies(properties_test fault_${name})
  add_dependencies(tools_test fault_${name})
endforeach()
