/* A run and a status, as several answers write them. */
#pragma once

#include "audit/answers/run_summary.h"
#include "report/document.h"

LbTone lb_status_tone(LbStatus status);
json_t *lb_run_json(const LbRunSummary *summary);
/* "complete", or what is wrong with it. */
char *lb_run_state_text(const LbRunSummary *summary);
