/* Finding other runners' results among the lines of a text. */
#pragma once

#include "core/base/base.h"

typedef struct LbForeignLines LbForeignLines;

typedef enum {
    LB_LINE_OTHER,
    LB_LINE_FAILURE, /* of a test, in a known format */
    LB_LINE_WRAPPED, /* a test's own output */
} LbLineKind;

LbForeignLines *lb_foreign_lines_new(void);
void lb_foreign_lines_free(LbForeignLines *lines);
LbLineKind lb_foreign_lines_read(LbForeignLines *lines, const char *line);
bool lb_foreign_lines_are_wrapped(const LbForeignLines *lines);
/* Adds what was seen to a source's facts. In a log that lit's reader `understood`, passes of other
 * runners are left out: builds run their dependencies' tests. */
void lb_foreign_lines_keep(LbForeignLines *lines, bool understood, json_t *facts);
