/* A unified diff, as both `git apply` and `patch -p1` read it. */
#pragma once

#include "report/answers/form.h"

/* Its answer is a GString. */
extern const LbForm lb_patch_form;

/* `after` has what each line of `before` becomes, which is empty if it goes. Lines have their line
 * ends. Returns whether anything differs. */
bool lb_patch_add_file(GString *patch, const char *path, char *const *before, char *const *after);
