# find_package(gridcheck-core) gives gridcheck::core, the terminal core alone.

include(CMakeFindDependencyMacro)
find_dependency(absl)
find_dependency(hwy)
find_dependency(PkgConfig)
pkg_check_modules(utf8proc QUIET IMPORTED_TARGET libutf8proc)
if(NOT utf8proc_FOUND)
  set(gridcheck-core_FOUND FALSE)
  set(gridcheck-core_NOT_FOUND_MESSAGE "pkg-config cannot find libutf8proc")
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/gridcheck-core-targets.cmake)
