# The build step of embed_files(): writes FILES to OUTPUT as C.
set(arrays "")
set(entries "")
set(index 0)
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${BASE} ${path})
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static _Alignas(16) const unsigned char file${index}[] = {${bytes}0};\n")
    string(APPEND entries "    {\"${name}\", (const char *)file${index}, sizeof file${index} - 1},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT}
    "#include \"engine/base/embedded.h\"\n${arrays}const EmbeddedFile ${SYMBOL}[] = {\n${entries}    {0},\n};\n")
