/* The commit of one repository that a run tested. */
#pragma once

#include "core/base/base.h"

typedef struct {
    char *repository; /* empty if it has no name */
    char *commit;
} LbRevision;

GPtrArray *lb_revisions_new(void);
void lb_revisions_add(GPtrArray *revisions, const char *repository, const char *commit);

/* Ten digits of a commit's hash; any other revision whole. */
char *lb_commit_short(const char *commit);
/* Equal, or one an abbreviation of the other. */
bool lb_commits_agree(const char *a, const char *b);
/* "llvm abc1234", or `text` alone for a repository without a name. */
char *lb_in_repository(const char *repository, const char *text);
char *lb_revision_text(const LbRevision *revision);
/* "llvm abc1234, tests def5678". */
char *lb_revisions_text(const GPtrArray *revisions);
