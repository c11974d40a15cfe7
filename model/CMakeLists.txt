gridcheck_library(model FOLDERS internal grid
  LINK PkgConfig::utf8proc absl::statusor absl::strings absl::str_format)
