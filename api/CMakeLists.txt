pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(tablas_api STATIC ${sources})
target_link_libraries(tablas_api PUBLIC tablas_db PRIVATE PkgConfig::MICROHTTPD)

file(GLOB_RECURSE web_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*)
embed_files(tablas_api SITE_FILES ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/openapi.json ${web_files})
