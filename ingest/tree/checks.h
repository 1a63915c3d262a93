/* The places in one file that match a [guard] section. */
#pragma once

#include "core/config/config.h"
#include "ingest/tree/c_source.h"

typedef struct {
    const LbSection *rule;
    const LbDefinition *definition; /* that it stands in */
    int line;
    char *feature; /* NULL if its rule has none, or if a macro supplies the name */
    /* In that case, finds what the macro is given, as its first group. Else NULL. */
    GRegex *supplier;
    char *type; /* it is made only when a template is used with this type, or NULL */
} LbCheck;

/* Leaves out the checks that skip nothing. The result borrows from `source` and the config. */
GPtrArray *lb_find_checks(const LbCSource *source, const GPtrArray *rules, const LbConfig *config);

/* The feature that a match of the rule's pattern, or of a supplier, stands for; or NULL. */
char *lb_check_feature(const LbSection *rule, const GMatchInfo *match);
