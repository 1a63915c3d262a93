/* A test's output, line by line, with lit's framing told apart from what the programs printed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { LB_LONGEST_OUTPUT_LINE = 4000 };

typedef enum {
    LB_LINE_PRINTED,
    LB_LINE_STEP,    /* a RUN line begins */
    LB_LINE_COMMAND, /* the shell's echo of a command that it executed */
    LB_LINE_FRAME,   /* anything else of lit's */
} LbLineKind;

typedef struct {
    const char *start, *next; /* in the output */
    size_t longest;
    bool boxed;       /* lit's own shell puts program text behind "# | " */
    int script_rules; /* older lit, and its GoogleTest format, list the commands between two "--" */
    LbLineKind kind;
    char text[LB_LONGEST_OUTPUT_LINE + 1]; /* trimmed, and cut at `longest` */
} LbOutputLines;

void lb_output_lines_start(LbOutputLines *lines, const char *output, size_t longest);
/* Moves to the next line that is not blank; false after the last. */
bool lb_output_lines_next(LbOutputLines *lines);

/* False only if no line is a command. */
bool lb_output_may_have_commands(const char *output);
