/* What Catch2's console and XML have in common. */
#pragma once

#include "core/model/source.h"

/* The class that its JUnit reporter gives a program's cases. `program` may be NULL. */
char *lb_catch2_group(const char *program);
void lb_catch2_doubt_crash(LbSource *source, const char *test);
