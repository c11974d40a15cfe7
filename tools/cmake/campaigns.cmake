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

foreach(property grid chunks reflow snapshot reveal log transcript engines embedding damage places)
  gridcheck_campaign(${property} smoke "" --property ${property})
  if(NOT property STREQUAL "grid")
    gridcheck_campaign(${property} nightly 1000000 --property ${property})
  endif()
endforeach()
gridcheck_campaign(footprint smoke "" --property footprint)
gridcheck_campaign(footprint nightly 20000 --property footprint)
gridcheck_campaign(widths smoke "" --property widths)
# 5,000 cases take every code point, and each lap draws other sequences.
gridcheck_campaign(widths nightly 200000 --property widths)
foreach(shard RANGE 1 4)
  gridcheck_campaign(grid-${shard} nightly 10000000 --shard ${shard}/4)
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
