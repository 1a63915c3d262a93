/* What changed in a test or on a lane, as `diff`, `why` and the site write it. */
#pragma once

#include "audit/answers/lane_diff.h"
#include "report/document.h"

const char *lb_fate_title(LbFate fate);
LbTone lb_fate_tone(LbFate fate);
/* "PASS", or "absent". */
const char *lb_change_from_words(const LbChange *change);
/* Likewise, or "PASS, with a printed skip". */
char *lb_change_to_words(const LbChange *change);
json_t *lb_environment_json(const LbEnvironmentChange *change);
