/* The parts of a test's name, `suite :: folder/file`. */
#pragma once

#include "core/base/base.h"

#define LB_NAME_SEPARATOR " :: "

char *lb_name_suite(const char *name);
/* These two point into `name`. */
const char *lb_name_path(const char *name);
const char *lb_name_file(const char *name);

/* The name as it reads back from lit's xunit, which loses the dots of suites and folders. */
char *lb_name_mangle(const char *name);

/* Whether a glob matches the whole name or its path. */
bool lb_name_matches(const char *name, char *const *globs);

/* Names for a failure that belongs to no test. Such a case vanishes when it is fixed. */
#define LB_SUITE_ERROR "(suite error)"
#define LB_UNNAMED_CASE "(unnamed case "
bool lb_name_is_placeholder(const char *name);
