/* Private to report/chart: the marks on the axes. */
#pragma once

#include "core/base/base.h"

typedef struct {
    double position;
    char text[32];
} LbTick;

/* Round values from `*low` to `*high`, which it widens to the outer ticks. */
GArray *lb_value_ticks(double *low, double *high, const char *unit);
/* At most `most` calendar boundaries between two times. */
GArray *lb_date_ticks(int64_t from, int64_t to, int most);
