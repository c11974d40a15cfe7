# gridcheck_add_tests(NAME
#   SUBJECT subject | TARGET target
#   [PROPERTIES property...] [SEEDS folder] [BASE subject] [GUIDED target...]
#   [SMOKE_CASES 1000] [NIGHTLY_CASES 100000] [SHARDS 4])
#
# Adds CTest tests of a terminal core, labelled `smoke` and `nightly`. See docs/start.md.
#
# SUBJECT  A subject file, the executable target of an adapter, or a name that gridcheck knows.
# BASE     An earlier build of SUBJECT, given in the same ways. The campaigns then fail only where
#          SUBJECT has got worse since.
# TARGET   A test program that links gridcheck::checker. It chooses its own properties and seeds.
# GUIDED   The targets that hold the core of TARGET, which has a GRIDCHECK_GUIDED line. Builds the
#          program NAME.guided with clang, and adds it as a nightly test. It starts from SEEDS too.
#
# In the environment of ctest, GRIDCHECK_SEED, GRIDCHECK_START and GRIDCHECK_CASES replace the
# nightly range.

include(${CMAKE_CURRENT_LIST_DIR}/gridcheck-guided.cmake)

function(gridcheck_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg ""
                        "SUBJECT;TARGET;BASE;SEEDS;SMOKE_CASES;NIGHTLY_CASES;SHARDS"
                        "PROPERTIES;GUIDED")
  if(arg_UNPARSED_ARGUMENTS OR (arg_SUBJECT AND arg_TARGET) OR NOT (arg_SUBJECT OR arg_TARGET))
    message(FATAL_ERROR "gridcheck_add_tests(${name}) takes one of SUBJECT and TARGET, and then "
                        "only PROPERTIES, BASE, SEEDS, GUIDED, SMOKE_CASES, NIGHTLY_CASES and SHARDS")
  endif()
  if("GUIDED" IN_LIST arg_KEYWORDS_MISSING_VALUES OR (arg_GUIDED AND NOT arg_TARGET))
    message(FATAL_ERROR "gridcheck_add_tests(${name}): GUIDED takes the targets that hold a linked "
                        "core, and needs TARGET")
  endif()
  if(arg_TARGET AND (arg_PROPERTIES OR (arg_SEEDS AND NOT arg_GUIDED) OR arg_BASE))
    message(FATAL_ERROR "gridcheck_add_tests(${name}): with TARGET, the program itself chooses "
                        "its properties and seeds, and there is no BASE")
  endif()
  # With no --property, a run beside a base or a record covers every property.
  set(chosen "${arg_PROPERTIES}")
  set(options PROPERTIES SMOKE_CASES NIGHTLY_CASES SHARDS)
  set(defaults grid 1000 100000 4)
  foreach(option default IN ZIP_LISTS options defaults)
    if(NOT DEFINED arg_${option})
      set(arg_${option} ${default})
    endif()
  endforeach()

  if(arg_SEEDS)
    cmake_path(ABSOLUTE_PATH arg_SEEDS)
  endif()
  if(arg_GUIDED)
    _gridcheck_add_guided_test(${name} ${arg_TARGET} "${arg_GUIDED}" ${arg_SEEDS})
  endif()
  if(arg_TARGET)
    _gridcheck_add_ranges(${name} "" $<TARGET_FILE:${arg_TARGET}>)
    return()
  endif()
  _gridcheck_subject(subject "${arg_SUBJECT}")
  set(base "")
  if(arg_BASE)
    _gridcheck_subject(base "${arg_BASE}")
    list(PREPEND base --base)
  endif()
  set(command $<TARGET_FILE:gridcheck::gridcheck>)
  foreach(property IN LISTS arg_PROPERTIES)
    set(flag "")
    if(chosen)
      set(flag --property ${property})
    endif()
    _gridcheck_add_ranges(${name}.${property}
      [[--seed "$GRIDCHECK_SEED" --start "$GRIDCHECK_START" --cases "$GRIDCHECK_CASES" --out "$GRIDCHECK_OUT"]]
      ${command} run --subject "${subject}" ${base} ${flag})
  endforeach()
  if(arg_SEEDS)
    file(GLOB_RECURSE seeds CONFIGURE_DEPENDS RELATIVE "${arg_SEEDS}" "${arg_SEEDS}/*.seed")
    foreach(seed IN LISTS seeds)
      add_test(NAME "${name}.${seed}"
               COMMAND ${command} replay "${arg_SEEDS}/${seed}" --subject "${subject}")
      set_tests_properties("${name}.${seed}" PROPERTIES LABELS smoke)
    endforeach()
  endif()
endfunction()

# Sets `result` to what the command line calls a subject file, an adapter's target or a name.
function(_gridcheck_subject result subject)
  if(TARGET "${subject}")
    set(subject $<TARGET_FILE:${subject}>)
  elseif(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${subject}"
         AND NOT IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${subject}")
    cmake_path(ABSOLUTE_PATH subject)
  endif()
  set(${result} "${subject}" PARENT_SCOPE)
endfunction()

# Adds the smoke test and the nightly ones of the command in ARGN. The shell works out each range
# when the test runs, exports it, and appends `flags`.
function(_gridcheck_add_ranges name flags)
  set(out "${CMAKE_CURRENT_BINARY_DIR}/gridcheck-runs")
  set(run "export GRIDCHECK_OUT=\"$0\" && exec \"$@\" ${flags}")
  set(range "export GRIDCHECK_SEED=1 GRIDCHECK_START=0 GRIDCHECK_CASES=${arg_SMOKE_CASES}")
  add_test(NAME ${name}.smoke COMMAND sh -c "${range} && ${run}" "${out}/smoke/${name}" ${ARGN})
  set_tests_properties(${name}.smoke PROPERTIES LABELS smoke)
  foreach(shard RANGE 1 ${arg_SHARDS})
    string(JOIN " " range
      "all=\${GRIDCHECK_CASES:-${arg_NIGHTLY_CASES}} &&"
      "from=$((all * (${shard} - 1) / ${arg_SHARDS})) to=$((all * ${shard} / ${arg_SHARDS})) &&"
      "export GRIDCHECK_SEED=\${GRIDCHECK_SEED:-1} GRIDCHECK_CASES=$((to - from))"
      "GRIDCHECK_START=$((\${GRIDCHECK_START:-0} + from))")
    add_test(NAME ${name}.nightly-${shard}
             COMMAND sh -c "${range} && ${run}" "${out}/nightly/${name}-${shard}" ${ARGN})
    set_tests_properties(${name}.nightly-${shard} PROPERTIES LABELS nightly)
  endforeach()
endfunction()
