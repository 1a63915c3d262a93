/* The parts of a test's name, `suite :: folder/file`. */
#pragma once

#include "core/base/base.h"

#define LB_NAME_SEPARATOR " :: "

/* Whether it ends in an extension, as the tests of lit do and the cases of a class do not. */
bool lb_path_names_file(const char *path);

char *lb_name_suite(const char *name);
/* These two point into `name`. */
const char *lb_name_path(const char *name);
const char *lb_name_file(const char *name);
/* The path, less the build folder by which libc++ names the tests that it generates. */
const char *lb_name_portable_path(const char *name);

/* The name as it reads back from lit's xunit, which loses the dots of suites and folders; or, with
 * no suite, from piglit's JUnit, which loses them all. */
char *lb_name_mangle(const char *name);

/* Without the DISABLED_ by which GoogleTest switches a case or a suite off; NULL if it has none. */
char *lb_name_enabled(const char *name);

/* What a glob may match: the whole name, or its path. They point into `name`, and end with NULL. */
typedef struct {
    const char *all[4];
} LbNameForms;

LbNameForms lb_name_forms(const char *name);
bool lb_name_matches(const char *name, char *const *globs);

/* lit's GoogleTest format runs FOLDER/PROGRAM/INDEX/COUNT, and reports the cases in it instead. */
bool lb_name_is_shard(const char *name);

/* Names for a result that belongs to no test; it may vanish unmissed. A shard's is one too, but
 * other runners' tests can have that shape. */
#define LB_UNLISTED_CASES "/failed_to_discover_tests_from_gtest"
#define LB_SUITE_ERROR "(suite error)"
#define LB_UNNAMED_CASE "(unnamed case "
bool lb_name_is_placeholder(const char *name, bool among_gtest_cases);
