/* The limits that docs/limits.md states. */
#pragma once

#include <stddef.h>

#define LB_MIB ((size_t)1 << 20)
#define LB_GIB ((size_t)1 << 30)

#define LB_LARGEST_FILE (4 * LB_GIB)        /* unpacked */
#define LB_LARGEST_ARCHIVE (16 * LB_GIB)    /* unpacked */
#define LB_LARGEST_VALUE (256 * LB_MIB)     /* what a parser must hold whole */
#define LB_LARGEST_SMALL_FILE (16 * LB_MIB) /* a config, feature list or test source */
#define LB_LOG_BUDGET (48 * LB_MIB)         /* packed output of one file, after which logs shrink */
#define LB_DEEPEST_XML 256

enum {
    LB_DEEPEST_PACKING = 6,
    LB_DEEPEST_FOLDER = 64,
    LB_LONGEST_NAME = 4096,
    LB_LONGEST_REASON = 1000,
    LB_LONGEST_LOG = 64 * 1024,
    LB_LONGEST_LOG_OVER_BUDGET = 1024,
    LB_DEEPEST_IF = 16,
    LB_MOST_FEATURES = 65536, /* of a device that a file describes whole */
    LB_MOST_LISTED_DEVICES = 256,
    LB_MOST_LISTED_FEATURES = 4096,
};

/* How much of a line that a test printed may become its reason. */
enum { LB_LONGEST_PRINTED_LINE = 300 };

/* How much of a file's start is looked at to tell its format. */
enum { LB_HEAD_SIZE = 16 * 1024 };
