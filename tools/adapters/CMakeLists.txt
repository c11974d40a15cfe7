# The command finds subject files and adapters from its own place, so the build tree links to them
# where an installation has copies.
set(adapters ${PROJECT_SOURCE_DIR}/build/adapters) # Filled by ./install.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec ${PROJECT_BINARY_DIR}/share/gridcheck)
file(CREATE_LINK ${adapters} ${PROJECT_BINARY_DIR}/libexec/gridcheck SYMBOLIC)
foreach(folder subjects findings)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/seeds/${folder}
       ${PROJECT_BINARY_DIR}/share/gridcheck/${folder} SYMBOLIC)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/seeds/${folder} DESTINATION share/gridcheck
          COMPONENT checker OPTIONAL)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/seeds/xterm/waived DESTINATION share/gridcheck/xterm
        COMPONENT checker OPTIONAL)

# These come from conda-forge, and work only beside their prefixes in the build tree. So an
# installation on this machine links to them, and a package, which is staged in DESTDIR, has none.
set(from_conda live/alacritty live/nvim live/tmux live/zellij libvterm-0.3)
list(JOIN from_conda "|" any_from_conda)
install(DIRECTORY ${adapters}/ DESTINATION libexec/gridcheck USE_SOURCE_PERMISSIONS
        COMPONENT checker OPTIONAL PATTERN ".*" EXCLUDE PATTERN "*.map" EXCLUDE
        REGEX "/(${any_from_conda})$" EXCLUDE)
foreach(program IN LISTS from_conda)
  install(CODE "
    if(\"\$ENV{DESTDIR}\" STREQUAL \"\" AND EXISTS [[${adapters}/${program}]])
      file(CREATE_LINK [[${adapters}/${program}]]
           \"\${CMAKE_INSTALL_PREFIX}/libexec/gridcheck/${program}\" SYMBOLIC)
    endif()" COMPONENT checker)
endforeach()
install(DIRECTORY example DESTINATION share/gridcheck USE_SOURCE_PERMISSIONS COMPONENT checker)

if(NOT GRIDCHECK_BUILD_TESTS)
  return()
endif()

function(gridcheck_peer_test name labels)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES
    LABELS "${labels}" SKIP_REGULAR_EXPRESSION " is not installed" TIMEOUT 3600)
endfunction()

function(gridcheck_peer_campaign label name subject property cases)
  gridcheck_peer_test(${label}.${name} ${label} ${CMAKE_COMMAND}
    -DGRIDCHECK=$<TARGET_FILE:gridcheck> -DSUBJECT=${subject} -DPROPERTY=${property}
    -DCASES=${cases} -DOUT=${PROJECT_BINARY_DIR}/runs/${label}/${name} ${ARGN}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/campaign_test.cmake)
endfunction()

# gridcheck_peer(NAME CASES PROPERTY...)
function(gridcheck_peer subject cases)
  gridcheck_peer_test(peers.${subject}-protocol peers gridcheck subjects --check ${subject})
  foreach(property IN LISTS ARGN)
    gridcheck_peer_campaign(peers ${subject}-${property} ${subject} ${property} ${cases})
  endforeach()
endfunction()

gridcheck_peer(xtermjs 500 grid chunks reflow snapshot reveal)
gridcheck_peer(libvterm 1000 grid chunks)
gridcheck_peer(alacritty 1000 grid chunks reflow)
gridcheck_peer(vt100 1000 grid chunks snapshot reveal)
gridcheck_peer(ghostty 200 grid chunks reflow)
gridcheck_peer(avt 200 grid)
gridcheck_peer_campaign(peers avt-as-released ${PROJECT_SOURCE_DIR}/seeds/released/3d7b1b4/avt.subject
                        grid 200)
gridcheck_peer(tmux 100 grid chunks reflow)
gridcheck_peer(libvterm-0.3 500 grid)
gridcheck_peer(tmux-3.6 50 grid)

# Not the footprint of xterm.js: its heap also grows as V8 compiles, and so no run repeats another.
foreach(run "xtermjs damage 200" "xtermjs places 300" "libvterm damage 300"
            "libvterm footprint 30" "alacritty damage 500" "alacritty places 500"
            "alacritty footprint 15" "ghostty damage 50")
  separate_arguments(run)
  list(GET run 0 subject)
  list(GET run 1 property)
  gridcheck_peer_campaign(peers ${subject}-${property} ${run})
endforeach()

# Live terminals. xterm is the model's oracle.
gridcheck_peer(xterm 2000 grid)
gridcheck_peer(neovim 100 grid)
gridcheck_peer(screen 100 grid)

gridcheck_peer_campaign(smoke xtermjs xtermjs grid 200)
gridcheck_peer_campaign(smoke libvterm libvterm grid 500)

foreach(shard 1 2)
  gridcheck_peer_campaign(soak xterm-${shard} xterm grid 20000 -DSHARD=${shard}/2)
  gridcheck_peer_campaign(soak xtermjs-${shard} xtermjs grid 20000 -DSHARD=${shard}/2)
endforeach()

function(gridcheck_rediscovery subject property cases)
  set(name ${subject}-${property})
  gridcheck_peer_test(rediscovery.${name} rediscovery ${CMAKE_COMMAND}
    -DGRIDCHECK=$<TARGET_FILE:gridcheck> -DSUBJECT=${subject} -DPROPERTY=${property}
    -DCASES=${cases} -DOUT=${PROJECT_BINARY_DIR}/runs/rediscovery/${name}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/rediscovery_test.cmake)
endfunction()

gridcheck_rediscovery(xtermjs grid 5000)
gridcheck_rediscovery(xtermjs snapshot 5000)
gridcheck_rediscovery(xtermjs reveal 1000)
gridcheck_rediscovery(xtermjs places 1000)
gridcheck_rediscovery(libvterm grid 1000)
