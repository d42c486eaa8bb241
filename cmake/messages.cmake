# compile_messages(OUTPUT file FILES catalogue...) makes tables, in C or JavaScript, of gettext catalogues.
include_guard(GLOBAL)
find_library(GETTEXTPO gettextpo REQUIRED)
pkg_check_modules(TOOL_GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0)
add_executable(compile_messages ${CMAKE_CURRENT_LIST_DIR}/compile_messages.c)
target_link_libraries(compile_messages PRIVATE ${GETTEXTPO} PkgConfig::TOOL_GLIB)
# It keeps what it reads until it exits, which a sanitizer would take for a failed build.
target_compile_options(compile_messages PRIVATE -fno-sanitize=all)
target_link_options(compile_messages PRIVATE -fno-sanitize=all)

file(GLOB TRANSLATIONS CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/messages/*.po)

function(compile_messages)
    cmake_parse_arguments(PARSE_ARGV 0 messages "" OUTPUT FILES)
    add_custom_command(OUTPUT ${messages_OUTPUT}
        COMMAND compile_messages ${messages_OUTPUT} ${messages_FILES}
        DEPENDS compile_messages ${messages_FILES}
        VERBATIM)
endfunction()
