/* A CODEOWNERS file, as GitHub or GitLab reads it. */
#pragma once

#include "core/base/strings.h"

typedef struct {
    char *text;
    char *folder; /* of the suite, from the repository's root; empty if it is the root */
    bool gitlab;
    LbStrings *everyone; /* each owner that it names, sorted */
    GPtrArray *rules;    /* in the file's order */
    GHashTable *by_name; /* the rules, by a name that a path needs to match them, or by "" */
} LbCodeowners;

/* Lines that the host would skip are skipped. */
LbCodeowners *lb_codeowners_new(const char *text, const char *folder, bool gitlab);
void lb_codeowners_free(LbCodeowners *codeowners);

/* Whether the text has a section, which only GitLab knows. */
bool lb_codeowners_have_sections(const char *text);

/* Of a file in the suite: those of each section's last matching rule, in the file's order. */
LbStrings *lb_codeowners_of(const LbCodeowners *codeowners, const char *path);
