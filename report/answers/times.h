/* Slower and slowest tests, as `diff`, `matrix` and the site write them. */
#pragma once

#include "audit/answers/slower.h"
#include "audit/answers/slowest.h"
#include "report/document.h"

/* "0.25 s", "12.5 s", "1,250 s". */
LbPhrase lb_seconds_text(double seconds);
/* What follows the lane's name. */
char *lb_slower_lane_text(const LbSlowerLane *lane);

/* Adds its keys to `json`. */
void lb_slower_json(json_t *json, const LbSlower *slower);
void lb_slower_layout(LbDocument *document, const LbSlower *slower);
json_t *lb_slowest_json(const GPtrArray *slowest);
