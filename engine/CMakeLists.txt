file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(tablas_engine STATIC ${sources})
target_link_libraries(tablas_engine PUBLIC tablas_base m)

file(GLOB weights CONFIGURE_DEPENDS bots/network/weights/*.bin)
embed_files(tablas_engine BOT_WEIGHTS ${CMAKE_CURRENT_SOURCE_DIR}/bots/network/weights ${weights})
