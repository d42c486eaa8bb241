pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.37)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(tablas_db STATIC ${sources})
target_link_libraries(tablas_db PUBLIC tablas_engine tablas_system PRIVATE PkgConfig::SQLITE)

file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
embed_files(tablas_db MIGRATIONS ${CMAKE_CURRENT_SOURCE_DIR}/migrations ${migrations})
