#include "core/model/revision.h"

#include "core/base/strings.h"

enum { SHORT_HASH = 10, SHORTEST_HASH = 7 };

static void free_revision(void *data)
{
    LbRevision *revision = data;
    g_free(revision->repository);
    g_free(revision->commit);
    g_free(revision);
}

GPtrArray *lb_revisions_new(void)
{
    return g_ptr_array_new_with_free_func(free_revision);
}

void lb_revisions_add(GPtrArray *revisions, const char *repository, const char *commit)
{
    LbRevision *revision = g_new(LbRevision, 1);
    *revision = (LbRevision){g_strdup(repository), g_strdup(commit)};
    g_ptr_array_add(revisions, revision);
}

static bool is_hash(const char *commit)
{
    return strlen(commit) >= SHORTEST_HASH && !commit[strspn(commit, "0123456789abcdefABCDEF")];
}

char *lb_commit_short(const char *commit)
{
    return is_hash(commit) ? g_strndup(commit, SHORT_HASH) : g_strdup(commit);
}

bool lb_commits_agree(const char *a, const char *b)
{
    return lb_same(a, b) ||
           (is_hash(a) && is_hash(b) && g_ascii_strncasecmp(a, b, MIN(strlen(a), strlen(b))) == 0);
}

char *lb_in_repository(const char *repository, const char *text)
{
    return g_strconcat(repository, *repository ? " " : "", text, NULL);
}

char *lb_revision_text(const LbRevision *revision)
{
    g_autofree char *commit = lb_commit_short(revision->commit);
    return lb_in_repository(revision->repository, commit);
}

char *lb_revisions_text(const GPtrArray *revisions)
{
    g_autoptr(LbStrings) parts = lb_strings_new();
    LB_EACH (const LbRevision, revision, revisions)
        g_ptr_array_add(parts, lb_revision_text(revision));
    return lb_strings_join(parts, ", ", 0);
}
