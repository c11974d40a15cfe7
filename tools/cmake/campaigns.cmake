# The CTest tests that run the command: campaigns and committed seeds.

# gridcheck_campaign(NAME LABEL CASES ARG...)
#
# A campaign that must also reach each of its property's situations. CASES may be "" for the
# property's smoke budget. GRIDCHECK_SEED, GRIDCHECK_START and GRIDCHECK_CASES in the environment of
# ctest override the range of a nightly one.
function(gridcheck_campaign name label cases)
  set(range "")
  if(label STREQUAL "nightly")
    set(range "--seed \"\${GRIDCHECK_SEED:-1}\" --start \"\${GRIDCHECK_START:-0}\"")
    string(APPEND range " --cases \"\${GRIDCHECK_CASES:-${cases}}\"")
  elseif(cases)
    set(range "--cases ${cases}")
  endif()
  add_test(NAME ${label}.${name}
    COMMAND sh -c "exec \"$@\" ${range}" sh $<TARGET_FILE:gridcheck> run ${ARGN}
            --require-coverage --out ${PROJECT_BINARY_DIR}/runs/${label}/${name})
  set_tests_properties(${label}.${name} PROPERTIES LABELS ${label} TIMEOUT 3600)
endfunction()

# Each property, and its cases at night. 5,000 cases of `widths` take every code point, and each lap
# draws other sequences.
foreach(row "grid 2000000" "chunks 500000" "reflow 300000" "snapshot 500000" "reveal 300000"
            "log 500000" "transcript 300000" "engines 500000" "embedding 50000" "damage 300000"
            "places 500000" "footprint 10000" "widths 200000")
  separate_arguments(row)
  list(GET row 0 property)
  list(GET row 1 cases)
  gridcheck_campaign(${property} smoke "" --property ${property})
  gridcheck_campaign(${property} nightly ${cases} --property ${property})
endforeach()

function(gridcheck_search name label)
  add_test(NAME ${label}.${name} COMMAND gridcheck explore ${ARGN}
    --require-closed --out ${PROJECT_BINARY_DIR}/runs/${label}/${name})
  set_tests_properties(${label}.${name} PROPERTIES LABELS ${label} TIMEOUT 3600)
endfunction()

gridcheck_search(explore smoke --size 2x2)
gridcheck_search(explore-rectangles smoke --size 2x2
  --with rectangles,columns,margins,origin,autowrap,wide,queries)
gridcheck_search(explore-protection nightly --size 2x2 --with protection,columns,rectangles,wide)
gridcheck_search(explore-attributes nightly --size 2x2 --with attributes,margins,origin)
gridcheck_search(explore nightly --size 3x3 --with wide,margins,origin,autowrap)

# CTest itself lists the seeds, so a new one is a test without a build.
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/regressions.cmake CONTENT "
set(folder [[${PROJECT_SOURCE_DIR}/seeds/regressions]])
file(GLOB_RECURSE seeds RELATIVE \${folder} \${folder}/*.seed)
foreach(seed IN LISTS seeds)
  add_test(regression.\${seed} [[$<TARGET_FILE:gridcheck>]] replay \${folder}/\${seed}
           --subject core)
  set_tests_properties(regression.\${seed} PROPERTIES LABELS smoke)
endforeach()
")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
  ${CMAKE_CURRENT_BINARY_DIR}/regressions.cmake)
