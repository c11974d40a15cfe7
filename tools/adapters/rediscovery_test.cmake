# Runs a campaign with no waivers, which must shrink some case to each of a peer's known faults.
#
#   cmake -DGRIDCHECK=... -DSUBJECT=... -DPROPERTY=... -DCASES=... -DOUT=... -P THIS
#
# Each fault is a pattern for a seed's `finding` line and the lines after it, joined by spaces.
string(REPEAT ",[0-9]*" 16 sixteen_commas)
set(libvterm_grid
  "rep-hang .* rep $"
  "[a-z]*-crash .*${sixteen_commas}")
set(xtermjs_grid
  "ed-crash .* ed 1 $"
  "decrc-cursor.origin_mode ")
set(xtermjs_snapshot
  "text .* print \"[^ ]+\" (el|ed|ech|ich) (1 )?$" # Empty cells at a soft wrap shift the text.
  "(pen.)?bold .*sgr 2 .*sgr [0-9,]*1" # Bold after dim is lost.
  "cursor size ") # The cursor comes back a column short.
set(xtermjs_places
  "viewport.stuck.* scroll-back.* ed 3 ") # Issue 6046 of xterm.js.
set(xtermjs_reveal
  "later-.* decsc snapshot decrc $" # The saved cursor is lost.
  "later-.* bytes \".e[^ ]* snapshot ") # So is an unfinished sequence.

file(REMOVE_RECURSE ${OUT})
execute_process(RESULT_VARIABLE status OUTPUT_QUIET COMMAND
  ${GRIDCHECK} run --subject ${SUBJECT} --property ${PROPERTY} --no-waivers --cases ${CASES}
               --jobs 1 --out ${OUT})
if(NOT status EQUAL 2)
  message(FATAL_ERROR "the campaign ended with ${status}, not with 2")
endif()

file(GLOB seeds ${OUT}/seeds/*.seed)
foreach(fault IN LISTS ${SUBJECT}_${PROPERTY})
  set(found "")
  foreach(seed IN LISTS seeds)
    file(READ ${seed} text)
    string(REPLACE "\n" " " text "${text}")
    # A semicolon would split a list, so the patterns have commas for them.
    string(REPLACE ";" "," text "${text}")
    if(text MATCHES " finding ${fault}")
      set(found ${seed})
    endif()
  endforeach()
  if(found)
    message(STATUS "${fault}: ${found}")
  else()
    message(SEND_ERROR "no seed in ${OUT}/seeds matches: ${fault}")
  endif()
endforeach()
