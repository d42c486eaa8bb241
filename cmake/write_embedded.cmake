# The build step of embed_files(): writes FILES to OUTPUT as C.
set(arrays "")
set(entries "")
set(index 0)

macro(embed name path)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static _Alignas(16) const unsigned char file${index}[] = {${bytes}0};\n")
    string(APPEND entries "    {\"${name}\", (const char *)file${index}, sizeof file${index} - 1},\n")
    math(EXPR index "${index} + 1")
endmacro()

foreach(file IN LISTS FILES)
    file(RELATIVE_PATH relative ${BASE} ${file})
    embed(${relative} ${file})
    if(FOR_SERVING)
        # CMake's own compressor would write the time into each copy.
        execute_process(COMMAND gzip -9 -n INPUT_FILE ${file} OUTPUT_FILE ${OUTPUT}.gz COMMAND_ERROR_IS_FATAL ANY)
        embed(${relative}.gz ${OUTPUT}.gz)
    endif()
endforeach()

if(FOR_SERVING)
    string(SHA256 digest "${arrays}${entries}")
    string(SUBSTRING ${digest} 0 12 edition)
    string(APPEND arrays "const char ${SYMBOL}_EDITION[] = \"${edition}\";\n")
endif()
file(WRITE ${OUTPUT}
    "#include \"base/embedded.h\"\n${arrays}const EmbeddedFile ${SYMBOL}[] = {\n${entries}    {0},\n};\n")
