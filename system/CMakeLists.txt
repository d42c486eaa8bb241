pkg_check_modules(CRYPTO REQUIRED IMPORTED_TARGET libcrypto>=3.0)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(tablas_system STATIC ${sources})
target_link_libraries(tablas_system PUBLIC tablas_base Threads::Threads PRIVATE PkgConfig::CRYPTO)
