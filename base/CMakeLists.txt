pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson>=1.7.13)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tablas_base STATIC ${sources})
target_link_libraries(tablas_base PUBLIC PkgConfig::CJSON PkgConfig::SODIUM PRIVATE PkgConfig::UTF8PROC)
