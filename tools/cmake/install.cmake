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
gridcheck_install_package(gridcheck-core core impl gridcheck_core)
install(FILES LICENSE TYPE DOC COMPONENT core)
if(NOT GRIDCHECK_BUILD_CHECKER)
  return()
endif()

set_target_properties(gridcheck_properties PROPERTIES EXPORT_NAME checker)
gridcheck_install_package(gridcheck checker properties gridcheck gridcheck_properties
  gridcheck_reports gridcheck_shrinkers gridcheck_seeds gridcheck_model)
install(DIRECTORY model/include/ TYPE INCLUDE COMPONENT checker)
install(FILES tools/cmake/gridcheck-tests.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/gridcheck
        COMPONENT checker)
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
