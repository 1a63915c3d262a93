if(LITBOARD_FUZZ)
    foreach(target xml json log archive export devices config date expression directives
                   suite_config guards template ctest_log gtest_log catch2_log catch2_xml tap
                   piglit deqp_qpa deqp_log deqp_runner)
        add_executable(fuzz_${target} fuzz/targets.c)
        target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=fuzz_${target})
        target_link_libraries(fuzz_${target} PRIVATE litboard_objects)
        target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
    endforeach()
    return()
endif()

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
# GLib's slices hide leaks; fontconfig keeps its cache until exit.
set(environment G_SLICE=always-malloc G_DEBUG=fatal-criticals LITBOARD=$<TARGET_FILE:litboard>
    ASAN_OPTIONS=exitcode=70 UBSAN_OPTIONS=exitcode=70:print_stacktrace=1
    PYTHONDONTWRITEBYTECODE= PYTHONPYCACHEPREFIX=${CMAKE_CURRENT_BINARY_DIR}/pycache
    LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_tests)
    get_filename_component(name ${source} NAME_WE)
    add_executable(unit_${name} ${source})
    target_link_libraries(unit_${name} PRIVATE litboard_objects)
    add_test(NAME unit_${name} COMMAND unit_${name})
endforeach()

file(GLOB command_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(source IN LISTS command_tests)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME ${name} COMMAND Python3::Interpreter -m unittest -v ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
endforeach()

foreach(name site matrix news)
    add_test(NAME browser_${name} COMMAND node --test ${name}.test.js
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/browser)
endforeach()

get_property(all_tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${all_tests} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1200)

# These start the program hundreds of times over the same code, and a sanitized start takes four times as long.
set(sweeps browser_matrix browser_news browser_site test_ci_recipes test_consoles test_durability
    test_failures_survive_merging test_fleet_simulation test_history_properties test_lit_flags test_ready
    test_shared_data test_targets test_verdict_tables)
set_tests_properties(${sweeps} PROPERTIES COST 60)
set(LITBOARD_FOR_SWEEPS "" CACHE FILEPATH "A quicker build of the program, for the tests that start it most often")
if(LITBOARD_FOR_SWEEPS)
    set_property(TEST ${sweeps} APPEND PROPERTY ENVIRONMENT LITBOARD=${LITBOARD_FOR_SWEEPS})
endif()
