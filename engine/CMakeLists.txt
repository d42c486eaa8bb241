pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson>=1.7.13)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(tablas_engine STATIC ${sources})
target_link_libraries(tablas_engine PUBLIC PkgConfig::CJSON PkgConfig::SODIUM m PRIVATE PkgConfig::UTF8PROC)

file(GLOB weights CONFIGURE_DEPENDS network/weights/*.bin)
embed_files(tablas_engine BOT_WEIGHTS ${CMAKE_CURRENT_SOURCE_DIR}/network/weights ${weights})
