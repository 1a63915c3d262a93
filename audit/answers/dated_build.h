/* A build as an answer names it. */
#pragma once

#include "store/read.h"

typedef struct {
    char *name; /* owned; NULL if there is no such build */
    int64_t date;
} LbDatedBuild;

static inline LbDatedBuild lb_dated_build(const LbBuild *build)
{
    return build ? (LbDatedBuild){g_strdup(build->name), build->date} : (LbDatedBuild){0};
}
