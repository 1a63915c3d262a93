/* A feature's state, as `audit`, `why` and the site write it. */
#pragma once

#include "audit/features/features.h"
#include "report/document.h"

/* `lanes` names the feature's columns. */
json_t *lb_feature_json(const LbStrings *lanes, const LbFeature *feature);
/* "fp64 (cl_khr_fp64)". */
char *lb_feature_title(const LbFeature *feature);
LbTone lb_feature_tone(const LbFeature *feature);
