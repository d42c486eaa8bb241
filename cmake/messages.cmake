# compile_messages(OUTPUT file FILES catalogue...) makes one table, as C or JSON, of gettext catalogues.
include_guard(GLOBAL)
find_library(GETTEXTPO gettextpo REQUIRED)
pkg_check_modules(TOOL_CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
add_executable(compile_messages ${CMAKE_CURRENT_LIST_DIR}/compile_messages.c)
target_link_libraries(compile_messages PRIVATE ${GETTEXTPO} PkgConfig::TOOL_CJSON)
# libgettextpo leaks a few bytes of each file, which a sanitizer would take for a failed build.
target_compile_options(compile_messages PRIVATE -fno-sanitize=all)
target_link_options(compile_messages PRIVATE -fno-sanitize=all)

function(compile_messages)
    cmake_parse_arguments(PARSE_ARGV 0 messages "" OUTPUT FILES)
    add_custom_command(OUTPUT ${messages_OUTPUT}
        COMMAND compile_messages ${messages_OUTPUT} ${messages_FILES}
        DEPENDS compile_messages ${messages_FILES}
        VERBATIM)
endfunction()
