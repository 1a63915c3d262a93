/* Which suites are one suite, named after several targets. It goes by the tests' names alone, so
 * the order in which they arrived cannot matter. */
#pragma once

#include "core/base/strings.h"
#include "core/config/config.h"

/* A suite as it was reported, which is one target of a joined suite. */
typedef struct {
    char *name, *joined, *target;
} LbTargetSuite;

typedef struct {
    GPtrArray *all;    /* LbTargetSuite, by joined name and then by target */
    uint32_t *of_test; /* by test id: one more than an index into `all`, or 0 */
} LbSuites;

/* `names` are the tests' names, by id. */
LbSuites *lb_suites_find(const GPtrArray *names, const LbConfig *config);
void lb_suites_free(LbSuites *suites);

static inline const LbTargetSuite *lb_suite_at(const LbSuites *suites, uint32_t number)
{
    return lb_array_at(suites->all, (size_t)number - 1);
}

/* What was joined, in a sentence; NULL if nothing was. */
char *lb_suites_describe(const LbSuites *suites);
