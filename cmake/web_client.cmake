# embed_web_client(TARGET SYMBOL) compiles the web client into TARGET, as embed_files() does.
function(embed_web_client target symbol)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*)
    embed_files(${target} ${symbol} ${PROJECT_SOURCE_DIR} FOR_SERVING ${files})
endfunction()
