/* Reading LbOptions. Every function accepts NULL for no options. */
#pragma once

#include "core/base/base.h"

/* Fails on a name that no command knows. Each public function that takes options starts here. */
bool lb_options_check(const LbOptions *options, GError **error);

bool lb_options_has(const LbOptions *options, const char *name);
/* The last value given, or NULL. */
const char *lb_options_get(const LbOptions *options, const char *name);
/* Every value given, or NULL. */
const GPtrArray *lb_options_all(const LbOptions *options, const char *name);

/* These leave `*value` alone when the option is absent. */
bool lb_options_number(const LbOptions *options, const char *name, int64_t *value, GError **error);
bool lb_options_duration(const LbOptions *options, const char *name, int64_t *value,
                         GError **error);
/* `choices` is like "dir|file"; `*value` becomes the position of the one given. */
bool lb_options_choice(const LbOptions *options, const char *name, const char *choices, int *value,
                       GError **error);

/* The option "branch", or main. */
const char *lb_options_branch(const LbOptions *options);
