/* Where a lane's device or driver changed, for a chart to mark. */
#pragma once

#include "audit/fleet/history.h"

typedef struct {
    int64_t date;
    char *text;
} LbMark;

GPtrArray *lb_marks_new(void);
/* Those from the build at position `first` on. */
void lb_marks_add(GPtrArray *marks, const LbHistory *history, const LbLane *lane, size_t first);
