/* A failed test's output, sorted by who printed it. lit stops at the first RUN line that fails, so
 * that is the last one it shows. Output that is not lit's counts as that of one RUN line. */
#pragma once

#include "core/base/strings.h"

/* Each text is of trimmed lines, none blank, each ending in a newline. */
typedef struct {
    /* Of the failing RUN line. bash keeps no order between its streams, so under it `out` is that
     * of all the RUN lines. */
    GString *out, *err;
    GString *earlier;    /* of the RUN lines before it, except those under `not` */
    LbStrings *commands; /* that the failing RUN line executed */
    const char *step;    /* where that line begins in the output, or NULL */
    bool has_status;
    int64_t status; /* of the first of its commands that crashed, else of the line */
    bool timed_out;
} LbTranscript;

LbTranscript *lb_transcript_read(const char *output);
void lb_transcript_free(LbTranscript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbTranscript, lb_transcript_free)
