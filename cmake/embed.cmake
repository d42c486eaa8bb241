# embed_files(TARGET SYMBOL BASE FILE...) compiles files into TARGET as the array SYMBOL of
# engine/base/embedded.h, each named by its path under BASE.
function(embed_files target symbol base)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DBASE=${base} "-DFILES=${ARGN}" -DOUTPUT=${output} -P ${script}
        DEPENDS ${ARGN} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()
