/* The files of a build's runs that no reader took, which are listed with the verdict. */
#pragma once

#include "audit/fleet/window.h"

typedef struct {
    char *lane; /* NULL if it lay in no lane's folder */
    char *name;
    char *format; /* NULL unless it holds another runner's results, and the format is known */
} LbPassedOverFile;

typedef struct {
    GPtrArray *files; /* by lane and name */
    int64_t unlisted;
} LbPassedOver;

LbPassedOver lb_passed_over(const LbWindow *window);
