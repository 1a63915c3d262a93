/* Dates and durations as people type them. Times are seconds since 1970, UTC. */
#pragma once

#include "core/base/text.h"

#define LB_HOUR INT64_C(3600)
#define LB_DAY (24 * LB_HOUR)

bool lb_date_parse(const char *text, int64_t *time, GError **error);
/* Whether a folder's or build's name is a date. Stricter, since "2025.3.2" is a version. */
bool lb_date_of_name(const char *name, int64_t *time);
/* "90d", "12h", "2 weeks". */
bool lb_duration_parse(const char *text, int64_t *seconds);

LbPhrase lb_date_day(int64_t time);     /* 2026-12-25 */
LbPhrase lb_date_instant(int64_t time); /* 2026-12-25T03:00:00Z */
LbPhrase lb_duration_text(int64_t seconds);
bool lb_date_is_weekend(int64_t time);
int64_t lb_date_now(void);
/* Later than tomorrow, which a time zone can explain. */
bool lb_date_is_future(int64_t time, int64_t now);
