# The command finds subject files and adapters from its own place, so the build tree links to them
# where an installation has copies.
set(adapters ${PROJECT_SOURCE_DIR}/build/adapters) # Filled by ./install.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec ${PROJECT_BINARY_DIR}/share/gridcheck)
file(CREATE_LINK ${adapters} ${PROJECT_BINARY_DIR}/libexec/gridcheck SYMBOLIC)
foreach(folder subjects findings)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/seeds/${folder}
       ${PROJECT_BINARY_DIR}/share/gridcheck/${folder} SYMBOLIC)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/seeds/${folder} DESTINATION share/gridcheck
          COMPONENT checker OPTIONAL)
endforeach()
install(DIRECTORY ${adapters}/ DESTINATION libexec/gridcheck USE_SOURCE_PERMISSIONS
        COMPONENT checker OPTIONAL PATTERN ".*" EXCLUDE PATTERN "*.map" EXCLUDE)
install(DIRECTORY example DESTINATION share/gridcheck USE_SOURCE_PERMISSIONS COMPONENT checker)
