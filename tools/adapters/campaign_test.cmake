# Runs a campaign on a peer, which must be clean with most of its ops judged.
#
#   cmake -DGRIDCHECK=... -DSUBJECT=... -DPROPERTY=... -DCASES=... -DOUT=... [-DSHARD=K/N] -P THIS
#
# A shard is a long run, whose range the environment may set.
set(least_judged_percent 80)

set(range --cases ${CASES})
if(SHARD)
  set(range --shard ${SHARD})
  set(SEED 1)
  set(START 0)
  foreach(name SEED START CASES)
    if(NOT "$ENV{GRIDCHECK_${name}}" STREQUAL "")
      set(${name} $ENV{GRIDCHECK_${name}})
    endif()
    string(TOLOWER --${name} flag)
    list(APPEND range ${flag} ${${name}})
  endforeach()
endif()

execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${GRIDCHECK} run --subject ${SUBJECT} --property ${PROPERTY} ${range} --jobs 1 --out ${OUT})

file(READ ${OUT}/manifest.json manifest)
string(JSON ops GET "${manifest}" ops)
string(JSON judged GET "${manifest}" ops_judged)
math(EXPR percent "100 * ${judged} / ${ops}")
if(percent LESS least_judged_percent)
  message(FATAL_ERROR "only ${percent}% of the ops were judged")
endif()
