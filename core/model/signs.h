/* Signs of how a run went, which mean something only beside the same lane's other runs. */
#pragma once

#include "core/base/json.h"

/* Each is 0 when no file shows it. */
typedef struct {
    int64_t exit_codes;   /* passes whose output has lit's "Exit Code: 0" */
    int64_t blank_passes; /* passes, other than GoogleTest cases, whose output is given and empty */
    int64_t gtest_files;  /* files of lit's that have GoogleTest cases or shards */
    /* By lit's JSON, of the first attempt: the whole run's time, and its slowest test's. */
    int64_t wall_ms, slowest_ms;
    int64_t accounted; /* tests in lit's logs or xunit, which also tell of those it never reached */
    int64_t empty_listings; /* files in which a tool such as clinfo found no device */
    int64_t tool_failures;  /* those of them that open with its error, as no job's log does */
    int64_t cut_passes;     /* passes of whose output CTest kept only a part */
} LbSigns;

/* NULL if there are none. */
json_t *lb_signs_to_json(const LbSigns *signs);
/* Adds what `json`, which may be NULL, holds. */
void lb_signs_add(LbSigns *signs, const json_t *json);
/* Those in a file's facts. */
LbSigns lb_signs_of(const json_t *facts);
/* Adds them to those in a file's facts. */
void lb_signs_keep(LbSigns signs, json_t *facts);
