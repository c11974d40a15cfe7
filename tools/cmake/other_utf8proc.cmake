# The command and two suites of tests, built against a second utf8proc. Only the model and the
# core's Unicode files include its header, so only they are compiled again. Their objects are linked
# ahead of the archives, and take the place of the originals.

set(GRIDCHECK_OTHER_UTF8PROC "" CACHE PATH "The prefix of a second utf8proc, for the target other_utf8proc")
if(NOT GRIDCHECK_OTHER_UTF8PROC)
  return()
endif()

set(folder ${PROJECT_BINARY_DIR}/other_utf8proc)
set(unicode ${PROJECT_SOURCE_DIR}/impl/internal/unicode)

function(gridcheck_use_other_utf8proc target)
  gridcheck_configure(${target})
  target_include_directories(${target} BEFORE PRIVATE ${GRIDCHECK_OTHER_UTF8PROC}/include)
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE ${GRIDCHECK_OTHER_UTF8PROC}/lib/libutf8proc.so ${ARGN})
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF
    RUNTIME_OUTPUT_DIRECTORY ${folder})
endfunction()

add_executable(other_width_table ${unicode}/width_table_main.cc ${unicode}/rules.cc)
gridcheck_use_other_utf8proc(other_width_table)
add_custom_command(OUTPUT ${folder}/width_table.cc COMMAND other_width_table ${folder}/width_table.cc
  DEPENDS other_width_table)

get_target_property(model_sources gridcheck_model SOURCES)
add_library(other_model OBJECT ${model_sources})
gridcheck_use_other_utf8proc(other_model gridcheck_model)
set_target_properties(other_model PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_library(other_core OBJECT ${unicode}/rules.cc ${unicode}/utf8.cc ${folder}/width_table.cc)
gridcheck_use_other_utf8proc(other_core gridcheck_core)

add_custom_target(other_utf8proc)
foreach(program gridcheck model_test core_test)
  add_executable(other_${program} $<TARGET_OBJECTS:${program}> $<TARGET_OBJECTS:other_model>
    $<TARGET_OBJECTS:other_core>)
  get_target_property(libraries ${program} LINK_LIBRARIES)
  gridcheck_use_other_utf8proc(other_${program} ${libraries} gridcheck_model gridcheck_core)
  add_dependencies(other_utf8proc other_${program})
endforeach()
