/* The words that start a directive: lit's own, and those that the conventions add. */
#pragma once

#include "core/config/config.h"

typedef enum {
    LB_KEYWORD_RUN,
    LB_KEYWORD_RUN_IF, /* "condition, command" */
    LB_KEYWORD_DEFINE,
    LB_KEYWORD_EXPRESSIONS,
    LB_KEYWORD_DRIVER,
    LB_KEYWORD_RETRIES,
    LB_KEYWORD_END,
} LbKeywordRole;

typedef struct {
    char *name;
    char *text; /* the name and its ':' or '.' */
    LbKeywordRole role;
} LbKeyword;

typedef struct LbKeywords LbKeywords;

LbKeywords *lb_keywords_new(const LbConfig *config);
void lb_keywords_free(LbKeywords *keywords);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbKeywords, lb_keywords_free)

/* The leftmost keyword on a line, or NULL. `at`, if given, is set to where it stands. */
const LbKeyword *lb_find_keyword(const LbKeywords *keywords, const char *line, const char **at);

/* Whether it says where a test runs or is expected to fail. NULL does not. */
bool lb_keyword_is_condition(const LbKeyword *keyword);
