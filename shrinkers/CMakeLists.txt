gridcheck_library(shrinkers FOLDERS internal LINK gridcheck_model absl::function_ref)
