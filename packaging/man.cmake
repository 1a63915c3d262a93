# Usage: cmake -DPROGRAM=litboard -DVERSION=1.2.3 -DOUTPUT=litboard.1 -P man.cmake
# Fills litboard.1.in with the program's help. Help text holds semicolons and brackets, so it is
# never split into a list.
cmake_minimum_required(VERSION 3.22)

function(read_help out)
    execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "…" "..." text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REPLACE "'" "\\(aq" text "${text}")
    string(REPLACE "\n." "\n\\&." text "${text}")
    set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets `out` to the first group of `pattern`. Help of another shape fails the build.
function(extract out pattern text)
    if(NOT text MATCHES "${pattern}")
        message(FATAL_ERROR "The help has no ${out}:\n${text}")
    endif()
    set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Turns lines of "  term  meaning" into tagged paragraphs.
function(tag_terms out text)
    string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
    string(STRIP "${text}" text)
    set(${out} "${text}" PARENT_SCOPE)
endfunction()

set(indented "((\n  [^\n]+)+)")
set(paragraph "([^\n]+(\n[^\n]+)*)")

read_help(help)
extract(exit_status "\nExit status: ${paragraph}" "${help}")
extract(command_list "\nCommands:${indented}" "${help}")
tag_terms(overview "${command_list}")
string(REGEX MATCHALL "\n  [a-z]+" names "${command_list}")
list(TRANSFORM names STRIP)

foreach(name IN LISTS names)
    read_help(help ${name})
    extract(usage "Usage:\n  ([^\n]+)" "${help}")
    extract(summary "Usage:\n[^\n]+\n\n${paragraph}" "${help}")
    extract(options "\nApplication Options:${indented}" "${help}")
    extract(examples "\nExamples:${indented}" "${help}")
    tag_terms(options "${options}")
    string(APPEND commands ".SS ${usage}\n${summary}\n${options}\n.PP\nExamples:\n.EX${examples}\n.EE\n")
endforeach()
string(STRIP "${commands}" commands)

configure_file("${CMAKE_CURRENT_LIST_DIR}/litboard.1.in" "${OUTPUT}" @ONLY)
# configure_file leaves an unchanged file alone, which make would take for out of date.
file(TOUCH "${OUTPUT}")
