gridcheck_library(reports FOLDERS internal
  LINK gridcheck_seeds absl::str_format nlohmann_json::nlohmann_json COLD .)

# Sets `variable` to the viewer's files, joined in the order given. The page is one file, so the
# scripts become one module and lose their imports.
function(gridcheck_read_viewer variable)
  set(joined "")
  foreach(name IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS internal/viewer/${name})
    file(READ internal/viewer/${name} text)
    string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
    string(APPEND joined "${text}")
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

gridcheck_read_viewer(viewer_html page.html)
gridcheck_read_viewer(viewer_css page.css terminal.css)
gridcheck_read_viewer(viewer_js dom.js terminal.js reproduce.js stepper.js list.js findings.js
                      overview.js main.js)
configure_file(internal/viewer_files.cc.in viewer_files.cc @ONLY)
target_sources(gridcheck_reports PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/viewer_files.cc)

if(GRIDCHECK_BUILD_TESTS)
  # For the browser's tests.
  add_executable(faulty_linked_core EXCLUDE_FROM_ALL internal/viewer/tests/faulty_linked_main.cc)
  gridcheck_configure(faulty_linked_core)
  target_link_libraries(faulty_linked_core PRIVATE gridcheck_properties)
endif()
