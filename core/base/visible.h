/* Making raw program output safe to keep and show. */
#pragma once

#include <glib.h>

/* Appends `bytes` with stray bytes written as \xE9 and control characters as \u001B, so that names
 * which differ only there stay different. `backslash` is how the destination spells a backslash.
 * Returns how many were rewritten. */
size_t lb_text_append_visible(GString *out, const char *bytes, size_t length,
                              const char *backslash);

/* A visible copy on one line. */
char *lb_text_line(const char *text);
