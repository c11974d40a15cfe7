gridcheck_library(model FOLDERS internal grid
  LINK PkgConfig::utf8proc absl::statusor absl::strings absl::str_format)
# The model is many small functions in many files, which a campaign needs inlined.
set_target_properties(gridcheck_model PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
