/* What dEQP's .qpa file and its console output share: a session that runs one case at a time. */
#pragma once

#include "ingest/results/console_format.h"

typedef struct {
    char *name; /* of the case under way, or NULL */
    char *code; /* its status, once dEQP has given it */
    double seconds;
    LbOutput message, output;
    bool is_open; /* the session has begun and not ended */
    int64_t cases;
} LbDeqpSession;

/* Whether this is one of the files that deqp-runner keeps of a batch that failed. They are often
 * cut off, and know nothing of its baseline and its retries. */
bool lb_deqp_is_batch(const LbReading *reading);
bool lb_deqp_is_code(const char *word);

void lb_deqp_begin_case(LbReading *reading, LbDeqpSession *session, const char *name);
/* A case with no code died. Returns who owns the line that ended it. */
LbLineOwner lb_deqp_end_case(LbReading *reading, LbDeqpSession *session);
/* Ends any case. A session that is still open was cut off. */
void lb_deqp_stop(LbReading *reading, LbDeqpSession *session);
