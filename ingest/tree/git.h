/* Asks git about a folder, without letting it fetch or run anything else. */
#pragma once

#include "core/base/base.h"

/* What git printed, made visible; empty if it could not be started. `complete`, if given, is set to
 * false if git failed, even midway, or gave up looking for renames. */
char *lb_git_run(const char *folder, const char *const *arguments, bool *complete);
/* Writes a blob, byte for byte, to a new file. */
bool lb_git_save_blob(const char *folder, const char *id, const char *path);

/* Unquotes a path in git's output: one with a quote, backslash or control byte is a C string. */
char *lb_git_path(const char *text);

typedef enum {
    LB_CLONE_NONE,
    LB_CLONE_CUT, /* shallow or grafted: a commit may have parents that git does not show */
    LB_CLONE_UNCUT,
} LbClone;

LbClone lb_git_clone_at(const char *folder);
