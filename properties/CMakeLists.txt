gridcheck_library(properties FOLDERS internal
  LINK gridcheck_reports absl::function_ref rapidcheck nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
