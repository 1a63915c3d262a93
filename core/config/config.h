/* litboard.ini over the built-in conventions. Values are checked once, when they are loaded. */
#pragma once

#include "core/config/capabilities.h"
#include "core/config/cause_rules.h"
#include "core/config/schema.h"

typedef struct LbConfig LbConfig;

/* `text` may be NULL, for the conventions alone. */
LbConfig *lb_config_new(const char *text, const char *path, GError **error);
void lb_config_free(LbConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbConfig, lb_config_free)

/* A new array: the user's sections of a kind, then the built-in ones that they do not replace. */
GPtrArray *lb_config_sections(const LbConfig *config, const char *kind);
/* Appends the places in that list of the waivers, acceptances or issues whose `tests` may match. */
void lb_config_find_by_test(const LbConfig *config, const char *kind, const char *text,
                            GArray *numbers);
/* The user's, else the built-in one, else NULL. */
const LbSection *lb_config_section(const LbConfig *config, const char *kind, const char *name);
/* A key of a section without a name: the user's value, else the built-in one, else NULL. */
const char *lb_config_text(const LbConfig *config, const char *kind, const char *key);

/* A key of [conventions]. */
const char *lb_convention(const LbConfig *config, const char *key);
/* For a key that holds a pattern, and for one that holds globs. */
bool lb_convention_finds(const LbConfig *config, const char *key, const char *text);
bool lb_convention_lists(const LbConfig *config, const char *key, const char *name);
const GRegex *lb_convention_pattern(const LbConfig *config, const char *key);

/* Today's name for a lane, after any `was`. */
const char *lb_config_lane_name(const LbConfig *config, const char *lane);
/* A section's `lanes`, by today's names. */
char **lb_setting_lanes(const LbConfig *config, const LbSection *section);

/* The `pattern` of a [guard], [run-marker], [driver] or [suite]. */
const GRegex *lb_config_pattern(const LbConfig *config, const LbSection *section);

/* Not for use on several threads at once. */
const LbCapabilities *lb_config_capabilities(const LbConfig *config);

/* LbCauseRule, in the order in which they are tried. */
const GPtrArray *lb_config_cause_rules(const LbConfig *config);
