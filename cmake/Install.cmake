# `make install` and `make deb`.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS lawbook lawbook-verify)
if(TARGET lawbook-mpi)
  install(TARGETS lawbook-mpi)
endif()
install(TARGETS lawbook_shared EXPORT lawbook)
install(FILES ${PROJECT_BINARY_DIR}/liblawbook.a TYPE LIB)
install(DIRECTORY include/lawbook TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/lawbook)
install(EXPORT lawbook FILE lawbook-config.cmake NAMESPACE lawbook:: DESTINATION ${package})
write_basic_package_version_file(lawbook-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/lawbook-config-version.cmake DESTINATION ${package})

file(RELATIVE_PATH PREFIX_FROM_PKGCONFIG /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
string(JOIN " " PRIVATE_LIBRARIES ${CORE_LDFLAGS} ${ENGINE_LDFLAGS} ${BLAKE3_LDFLAGS} -lcsv -lstdc++ -lm)
configure_file(cmake/lawbook.pc.in lawbook.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lawbook.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The program writes its own manual page and completions.
function(lawbook_install_manual format name destination)
  set(file ${PROJECT_BINARY_DIR}/manual/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:lawbook>\" manual --format ${format}
                                OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${destination})
endfunction()

lawbook_install_manual(man lawbook.1 ${CMAKE_INSTALL_MANDIR}/man1)
lawbook_install_manual(bash lawbook ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
lawbook_install_manual(zsh _lawbook ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
lawbook_install_manual(fish lawbook.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Lawbook authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmicrohttpd12, libcurl4")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "z3, bubblewrap")
include(CPack)
