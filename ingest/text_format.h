/* What a text format gives to the table in text_formats.c. */
#pragma once

#include "ingest/results/reading.h"

typedef enum {
    LB_IN_FEATURE_FILE = 1, /* one that is named features.txt, or that an option names */
    LB_IN_OTHER_FILE = 2,
    LB_IN_ANY_FILE = LB_IN_FEATURE_FILE | LB_IN_OTHER_FILE,
} LbTextPlace;

typedef struct {
    LbTextPlace place;
    /* `head` is a copy of the text's start, or of all of a feature file. If it shows another
     * format, this returns true and leaves the reading and `text` alone. Otherwise it reads `text`
     * and sets the source's format; or, for results that it knows and cannot read, calls
     * lb_source_break. */
    bool (*read)(LbReading *reading, const char *head, LbStream *text, GError **error);
} LbTextFormat;
