# Writes OUTPUT, the C definition of lb_asset(), holding each file of INPUTS under its base name.
set(arrays "")
set(rows "")
set(number 0)
foreach(input IN LISTS INPUTS)
    get_filename_component(name "${input}" NAME)
    file(READ "${input}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char asset${number}[] = {${bytes}0};\n")
    string(APPEND rows "    if (strcmp(name, \"${name}\") == 0)\n        return (const char *)asset${number};\n")
    math(EXPR number "${number} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/base/asset.h\"\n#include <string.h>\n${arrays}\n"
     "const char *lb_asset(const char *name)\n{\n${rows}    return NULL;\n}\n")
