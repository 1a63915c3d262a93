/* What every reader shares: turning a runner's case into a claim. */
#pragma once

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/config/config.h"
#include "core/model/signs.h"
#include "core/model/source.h"
#include "ingest/io/numbers.h"
#include "ingest/io/stream.h"
#include "ingest/results/output.h"

typedef struct {
    const LbConfig *config;
    LbSource *source;
    /* Filled instead of `source` by a file that ran the same tests on different devices: an
     * LbSource for each, named after its devices. */
    GPtrArray *by_device;
    /* Gains an LbSource for each further runner in a log. If NULL, only lit is read. */
    GPtrArray *beside;
    struct LbWatch *watch; /* is shown a log's lines; may be NULL */
    size_t packed_logs;
    size_t nameless;
    LbSigns signs;
} LbReading;

#define LB_DISABLED "Disabled" /* the reason, as CTest gives it */

typedef struct {
    const char *group; /* the class, or NULL when `name` is the whole name */
    const char *name;
    LbStatus status;
    double seconds;     /* negative when unknown */
    const char *reason; /* if the runner gave one apart from the output */
    const char *output;
    size_t dropped; /* bytes gone from the middle of the output */
    const json_t *metrics;
    const LbStrings *repeats; /* messages that the output may have twice in a row; or NULL */
    bool disabled;            /* the runner marks it so, and may give no reason */
} LbCase;

void lb_reading_add(LbReading *reading, const LbCase *test);
/* A code that is not one of lit's ten becomes UNRESOLVED, with a warning that names it. */
void lb_reading_add_coded(LbReading *reading, LbCase test, const char *code);
/* For output that comes after its case. Only a failure takes it, if its own is at most a line. */
void lb_reading_add_output(LbReading *reading, LbClaim *claim, const LbOutput *output);
