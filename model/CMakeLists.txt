gridcheck_library(model FOLDERS base ops state grid extensions reference
  LINK PkgConfig::utf8proc absl::inlined_vector absl::statusor absl::strings absl::str_format)
target_include_directories(gridcheck_model PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# The model is many small functions in many files, which a campaign needs inlined.
set_target_properties(gridcheck_model PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
