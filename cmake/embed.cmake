# embed_files(TARGET SYMBOL BASE [FOR_SERVING] FILE...) compiles files into TARGET as the array SYMBOL of
# base/embedded.h, each named by its path under BASE. FOR_SERVING adds a gzipped copy of each, named
# PATH.gz, and the string SYMBOL_EDITION, which changes whenever any of them does.
function(embed_files target symbol base)
    cmake_parse_arguments(PARSE_ARGV 3 embed FOR_SERVING "" "")
    set(files ${embed_UNPARSED_ARGUMENTS})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DBASE=${base} "-DFILES=${files}" -DOUTPUT=${output}
            -DFOR_SERVING=${embed_FOR_SERVING} -P ${script}
        DEPENDS ${files} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()
