cmake_minimum_required(VERSION 3.22)
project(litboard VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "What did we really test, on which device, and can we release?")

option(LITBOARD_WERROR "Treat warnings as errors" OFF)
option(LITBOARD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LITBOARD_TESTS "Build the tests" OFF)
option(LITBOARD_FUZZ "Build the libFuzzer targets; needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
                  sqlite3>=3.35 libxml-2.0 jansson>=2.14 cairo libarchive libzstd zlib)

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    $<$<BOOL:${LITBOARD_WERROR}>:-Werror> -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)
if(LITBOARD_SANITIZE OR LITBOARD_FUZZ)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1 -O1)
    add_link_options(-fsanitize=address,undefined)
endif()
if(LITBOARD_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

file(GLOB_RECURSE assets CONFIGURE_DEPENDS core/*.ini store/*.sql templates/*.html templates/*.svg
     templates/*.css templates/*.js)
add_custom_command(OUTPUT assets.c DEPENDS ${assets} cmake/embed.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DINPUTS=${assets}" -DOUTPUT=assets.c
                           -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS core/*.c store/*.c ingest/*.c audit/*.c report/*.c api/*.c)
add_library(litboard_objects OBJECT ${library_sources} assets.c)
target_include_directories(litboard_objects PUBLIC ${PROJECT_SOURCE_DIR} include)
target_compile_definitions(litboard_objects PUBLIC _GNU_SOURCE PRIVATE LB_VERSION="${PROJECT_VERSION}")
target_link_libraries(litboard_objects PUBLIC PkgConfig::GLIB PkgConfig::LIBRARIES Threads::Threads m)

add_library(litboard_library SHARED)
target_link_libraries(litboard_library PRIVATE litboard_objects)
target_include_directories(litboard_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(litboard_library INTERFACE $<BUILD_INTERFACE:PkgConfig::GLIB>)
set_target_properties(litboard_library PROPERTIES OUTPUT_NAME litboard EXPORT_NAME litboard
                      VERSION ${PROJECT_VERSION} SOVERSION 0)
add_library(litboard::litboard ALIAS litboard_library)

# The program holds its own copy of the library, so that it can be moved anywhere.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(litboard ${cli_sources})
target_link_libraries(litboard PRIVATE litboard_objects)

if(NOT LITBOARD_SANITIZE AND NOT LITBOARD_FUZZ)
    include(cmake/install.cmake)
endif()

if(LITBOARD_TESTS)
    add_executable(example_findings examples/api/findings.c)
    target_link_libraries(example_findings PRIVATE litboard::litboard)
endif()
if(LITBOARD_TESTS OR LITBOARD_FUZZ)
    enable_testing()
    add_subdirectory(tests)
endif()
