# Two install components, `core` and `checker`, each with a CMake package; one .deb holds both.

include(CMakePackageConfigHelpers)

# Installs the targets, the public headers of `folder`, and the package's files from this folder.
function(gridcheck_install_package package component folder)
  set(destination ${CMAKE_INSTALL_LIBDIR}/cmake/${package})
  set(version_file ${PROJECT_BINARY_DIR}/${package}-config-version.cmake)
  install(TARGETS ${ARGN} EXPORT ${package}-targets COMPONENT ${component}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY ${folder}/include/ TYPE INCLUDE COMPONENT ${component} OPTIONAL)
  install(EXPORT ${package}-targets NAMESPACE gridcheck:: DESTINATION ${destination}
          COMPONENT ${component})
  write_basic_package_version_file(${version_file} COMPATIBILITY SameMinorVersion)
  install(FILES tools/cmake/${package}-config.cmake ${version_file} DESTINATION ${destination}
          COMPONENT ${component})
endfunction()

set_target_properties(gridcheck_core PROPERTIES EXPORT_NAME core)
set_target_properties(gridcheck_core_c PROPERTIES EXPORT_NAME core_c)
gridcheck_install_package(gridcheck-core core impl gridcheck_core gridcheck_core_c)

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(impl/c/gridcheck-core.pc.in gridcheck-core.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gridcheck-core.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT core)

# The Python module loads the library through a link beside it, so that the prefix can be moved.
set(GRIDCHECK_INSTALL_PYTHONDIR lib/python3/dist-packages CACHE STRING
    "Where the Python module goes, below the prefix")
set(python_package ${GRIDCHECK_INSTALL_PYTHONDIR}/gridcheck_core)
file(RELATIVE_PATH lib_from_python ${CMAKE_INSTALL_PREFIX}/${python_package}
     ${CMAKE_INSTALL_FULL_LIBDIR})
file(CREATE_LINK ${lib_from_python}/libgridcheck-core.so.0 ${PROJECT_BINARY_DIR}/library.so SYMBOLIC)
install(DIRECTORY impl/python/gridcheck_core/ DESTINATION ${python_package} COMPONENT core
        PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/library.so DESTINATION ${python_package} COMPONENT core)
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(wheel VERBATIM
    COMMAND python3 ${PROJECT_SOURCE_DIR}/impl/python/make_wheel.py $<TARGET_FILE:gridcheck_core_c>
            ${PROJECT_VERSION} ${PROJECT_BINARY_DIR}/wheel)
endif()
install(FILES LICENSE CHANGELOG.md TYPE DOC COMPONENT core)
if(NOT GRIDCHECK_BUILD_CHECKER)
  return()
endif()

set_target_properties(gridcheck_properties PROPERTIES EXPORT_NAME checker)
set_target_properties(gridcheck_guided PROPERTIES EXPORT_NAME guided)
gridcheck_install_package(gridcheck checker properties gridcheck gridcheck_properties gridcheck_guided
  gridcheck_reports gridcheck_shrinkers gridcheck_seeds gridcheck_model)
install(DIRECTORY model/include/ TYPE INCLUDE COMPONENT checker)
install(FILES tools/cmake/gridcheck-tests.cmake tools/cmake/gridcheck-guided.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/gridcheck COMPONENT checker)
install(DIRECTORY docs TYPE DOC COMPONENT checker)
install(FILES README.md TYPE DOC COMPONENT checker OPTIONAL)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The gridcheck project" CACHE STRING "The .deb's maintainer")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # For the adapters, and then for linking the libraries.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "nodejs, python3, tmux")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "pkg-config, libabsl-dev, libhwy-dev, libutf8proc-dev, librapidcheck-dev, nlohmann-json3-dev, \
libsimdjson-dev")
  include(CPack)
endif()
