/* The shell command that runs one test again. */
#pragma once

#include "audit/answers/why_failure.h"

typedef struct {
    char *command;      /* NULL if nothing shows that lit ran the test */
    const char *folder; /* where to run it, in words */
} LbRerun;

LbRerun lb_rerun(const LbHistory *history, uint32_t test, const LbWhyFailure *failure);
