/* Regular expressions. */
#pragma once

#include <glib.h>

/* Patterns work on bytes. Without NEWLINE_LF, the byte 0x85 inside a character would end a line. */
#define LB_REGEX_FLAGS (G_REGEX_RAW | G_REGEX_NEWLINE_LF)

/* `pattern`, which must be valid, compiled once into `*slot`. */
GRegex *lb_regex(GRegex **slot, const char *pattern);

/* The groups of the first match, all of them present, or NULL. */
char **lb_regex_groups(const GRegex *regex, const char *text);
