gridcheck_library(reports FOLDERS internal LINK gridcheck_seeds nlohmann_json::nlohmann_json)
