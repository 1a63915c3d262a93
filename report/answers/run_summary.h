/* A run, a build and a status, as several answers write them. */
#pragma once

#include "audit/answers/dated_build.h"
#include "audit/answers/run_summary.h"
#include "report/document.h"

LbTone lb_status_tone(LbStatus status);
/* Null if there is no such build. */
json_t *lb_dated_build_json(LbDatedBuild build);
json_t *lb_run_json(const LbRunSummary *summary);
/* "complete", or what is wrong with it. */
char *lb_run_state_text(const LbRunSummary *summary);
