gridcheck_library(seeds FOLDERS internal LINK gridcheck_model)
