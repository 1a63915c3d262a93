/* What every reader shares: turning a runner's case into a claim. */
#pragma once

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/config/config.h"
#include "core/model/signs.h"
#include "core/model/source.h"
#include "ingest/io/stream.h"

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

typedef struct {
    const char *group; /* the class, or NULL when `name` is the whole name */
    const char *name;
    LbStatus status;
    double seconds;     /* negative when unknown */
    const char *reason; /* if the runner gave one apart from the output */
    const char *output;
    size_t dropped; /* bytes gone from the middle of the output */
    const json_t *metrics;
} LbCase;

void lb_reading_add(LbReading *reading, const LbCase *test);
/* A code that is not one of lit's ten becomes UNRESOLVED, with a warning that names it. */
void lb_reading_add_coded(LbReading *reading, LbCase test, const char *code);

/* "1.5", "3,725.25", "0,160", "41.5us", "00:00:04.3". Negative when unknown or ambiguous. */
double lb_seconds_parse(const char *text);
double lb_seconds_of_json(const json_t *value);

/* Output that arrives in pieces. Past a few megabytes its middle is dropped. */
typedef struct {
    GString *text;
    size_t dropped;
} LbOutput;

void lb_output_append(LbOutput *output, const char *text, size_t length);
void lb_output_append_line(LbOutput *output, const char *line);
/* NULL if there is none. */
const char *lb_output_text(const LbOutput *output);
void lb_output_clear(LbOutput *output);

/* Gives a failure output that came after it, unless it has some that is longer than a line. */
void lb_reading_add_output(LbReading *reading, LbClaim *claim, const LbOutput *output);
