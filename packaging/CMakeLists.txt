include(GNUInstallDirs)

install(TARGETS tablas)
install(FILES tablas.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES tablas.service DESTINATION lib/systemd/system)
install(FILES nginx.conf litestream.yml litestream.conf DESTINATION ${CMAKE_INSTALL_DOCDIR}/packaging)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Tablas project")
set(CPACK_PACKAGE_DESCRIPTION "Serves Four Seasons and the other tables games of the Book of Games over HTTP,
with a web client, bots, and a log of every game that anyone can audit.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/postinst ${CMAKE_CURRENT_SOURCE_DIR}/prerm
    ${CMAKE_CURRENT_SOURCE_DIR}/postrm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
