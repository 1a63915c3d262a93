/* A test's output, which arrives in pieces. Past a few megabytes its middle is dropped. */
#pragma once

#include "core/base/base.h"

typedef struct {
    GString *text;
    size_t dropped;
} LbOutput;

void lb_output_append(LbOutput *output, const char *text, size_t length);
void lb_output_append_line(LbOutput *output, const char *line);
/* NULL if there is none. */
const char *lb_output_text(const LbOutput *output);
void lb_output_clear(LbOutput *output);
