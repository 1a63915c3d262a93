/* No two tests, one row: the cases of one file that share a name, and lie in different places. */
#pragma once

#include "ingest/results/reading.h"

/* Where a case lies. Any may be NULL. */
typedef struct {
    const char *host;
    const char *suite; /* the outermost */
    const char *inner; /* the suite that holds it */
    const char *file;  /* or folder */
} LbWhere;

typedef struct LbNamesakes LbNamesakes;

LbNamesakes *lb_namesakes_new(void);
void lb_namesakes_free(LbNamesakes *namesakes);
/* For each claim, as it is added. The strings are copied. */
void lb_namesakes_add(LbNamesakes *namesakes, LbWhere where);
/* Hosts or suites that ran the same tests are devices, and go to `reading->by_device`. Any other
 * namesakes get their place into their name. Shards and retries are left as they are. */
void lb_namesakes_separate(LbNamesakes *namesakes, LbReading *reading);
