/* The [cause] sections, ready to match. */
#pragma once

#include "core/config/ini.h"

typedef struct {
    const char *pattern;
    const char *line; /* a template with \1 for the pattern's first group, or NULL */
    char **needs;     /* words of which a match has one, or NULL */
    bool weak, built_in;
    GRegex *regex; /* see lb_cause_rule_regex */
} LbCauseRule;

/* Borrows the section's text. NULL if its pattern is empty, which switches a rule off. */
LbCauseRule *lb_cause_rule_new(const LbSection *section, bool weak, bool built_in);
void lb_cause_rule_free(LbCauseRule *rule);

/* Compiled when it is first needed, since most commands read no output. For any thread. */
const GRegex *lb_cause_rule_regex(LbCauseRule *rule);

/* Whether the section has a pattern that can fill its template. If the template is at fault, sets
 * `line` to its line. The pattern is known to be valid. */
bool lb_cause_rule_check(const LbSection *section, int *line, GError **error);
