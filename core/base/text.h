/* Cutting, splitting and comparing text. It brings in the other headers for text too. */
#pragma once

#include "core/base/base.h"
#include "core/base/phrase.h"
#include "core/base/regex.h"
#include "core/base/visible.h"

/* Removes terminal colour codes, in place, from text that has been made visible. */
void lb_text_strip_colour(char *text);

/* The start of the UTF-8 character that holds the byte at `offset`. */
size_t lb_text_character_start(const char *text, size_t offset);

/* The line that stands for `bytes` left out. */
void lb_text_append_gap(GString *text, size_t bytes);

/* At most `bytes` of valid UTF-8, ending in an ellipsis if it was cut. */
char *lb_text_shorten(const char *text, size_t bytes);

/* The start and end of valid UTF-8 text, about `bytes` in all, around a mark for what is left out.
 * `dropped` bytes have gone from its middle already. */
char *lb_text_head_and_tail(const char *text, size_t bytes, size_t dropped);

/* Returns the line at `*cursor`, ends it in place and advances; NULL after the last. */
char *lb_text_next_line(char **cursor);

/* Turns each CR and CRLF into LF, in place. Returns the new length. */
size_t lb_text_end_lines(char *text);

/* A copy of valid UTF-8 with LF line ends, no-break spaces made plain, and no invisible ones. */
char *lb_text_as_typed(const char *text);

/* The non-empty, trimmed pieces between any of `separators`. */
char **lb_text_split(const char *text, const char *separators);

/* A copy with every `old` replaced. Unlike g_string_replace, it takes linear time. */
char *lb_text_replace(const char *text, const char *old, const char *replacement);

/* A copy with a backslash before each "::" that opens a line, and in each "##[" and "##vso[". A
 * CI's runner would obey those. */
char *lb_text_without_ci_commands(const char *text);

/* Puts a copy of `text`, which may be NULL, in place of the string that `*slot` owns. */
void lb_text_set(char **slot, const char *text);

/* A copy that the chunk owns, or NULL for NULL. */
const char *lb_keep(GStringChunk *chunk, const char *text);

/* What follows `prefix`, or NULL. */
static inline const char *lb_text_after(const char *text, const char *prefix)
{
    if (!text || (*prefix && *text != *prefix))
        return NULL;
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Edits between two short words, a swap counting as one. Long words are never close. */
size_t lb_text_distance(const char *a, const char *b);
