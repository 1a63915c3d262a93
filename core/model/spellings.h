/* The names that litboard gives a test where the runner's own would not do. */
#pragma once

#include "core/config/config.h"

/* "piglit.api_" and "clfinish" are "api/clfinish". NULL if the class is not piglit's. */
char *lb_name_of_piglit_case(const char *class, const char *name);
/* Format version 1 read piglit's JUnit like any other. Today's name for such a name, or NULL. */
char *lb_name_of_old_piglit_case(const char *name);
/* "Suite.folder :: test" as it reads if its file is lit's xunit, or NULL. */
char *lb_name_as_if_lit(const char *name);

/* One of several tests of one name: "smoke (in ./cuda)". */
char *lb_name_qualify(const char *name, const char *place);
/* NULL if it has no such ending. */
char *lb_name_unqualify(const char *name);

/* Names with an address, which differs from one process to the next. Each of those among `names` is
 * a key, whose value has "<address N>" instead; N tells apart those that differ only so. */
GHashTable *lb_number_addresses(const GPtrArray *names, const LbConfig *config);
bool lb_names_have_address(const GPtrArray *names, const LbConfig *config);
