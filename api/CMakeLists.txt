pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75)
pkg_check_modules(QRENCODE REQUIRED IMPORTED_TARGET libqrencode)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(tablas_api STATIC ${sources})
target_link_libraries(tablas_api PUBLIC tablas_db PRIVATE PkgConfig::MICROHTTPD PkgConfig::QRENCODE PkgConfig::ZLIB)

# Each handlers/NAME.c defines NAME_ROUTES.
file(GLOB handlers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/handlers handlers/*.c)
list(TRANSFORM handlers REPLACE "\\.c$" "_ROUTES")
list(TRANSFORM handlers TOUPPER)
list(JOIN handlers "[], " declarations)
list(JOIN handlers ", " tables)
file(CONFIGURE OUTPUT route_tables.c CONTENT [[#include "api/request/route.h"
extern const Route @declarations@[];
const Route *const ROUTE_TABLES[] = {@tables@, NULL};
]] @ONLY)
target_sources(tablas_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/route_tables.c)

include(${PROJECT_SOURCE_DIR}/cmake/web_client.cmake)
embed_web_client(tablas_api SITE_FILES)

add_executable(bundle_json ${PROJECT_SOURCE_DIR}/cmake/bundle_json.c)
target_link_libraries(bundle_json PRIVATE PkgConfig::CJSON)
file(GLOB openapi_parts CONFIGURE_DEPENDS openapi/*.json)
set(openapi ${PROJECT_BINARY_DIR}/openapi.json)
add_custom_command(OUTPUT ${openapi} COMMAND bundle_json ${openapi} ${openapi_parts}
    DEPENDS bundle_json ${openapi_parts} VERBATIM)
embed_files(tablas_api OPENAPI_FILE ${PROJECT_BINARY_DIR} FOR_SERVING ${openapi})
