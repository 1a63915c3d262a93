/* A branch's builds up to the one being read, arranged by lane. Every answer starts here. */
#pragma once

#include "audit/fleet/facts.h"
#include "audit/fleet/lane.h"
#include "audit/fleet/renames.h"
#include "core/base/json.h"
#include "core/base/text.h"

typedef struct {
    LbStore *store;
    const LbConfig *config;
    GPtrArray *builds; /* the whole branch, pruned builds too; those after `build` are ignored */
    const LbBuild *build;
    GPtrArray *lanes; /* by name */
    GHashTable *lanes_by_name;
    const GPtrArray *names;
    size_t test_count;         /* one more than the highest test id */
    GPtrArray *trees;          /* LbTree */
    const LbBuild *tree_build; /* the latest with a tree, or NULL */
    LbFacts *facts;            /* by test id */
    GHashTable *expressions;
    GPtrArray *other_builds; /* of other branches, to keep lb_history_find_build's answer alive */
    /* Caches. */
    GHashTable *signatures;  /* by reason id */
    GHashTable *whole_skips; /* by reason id: whether that printed skip is of everything */
    GHashTable *renames;     /* LbRenames by build */
    GHashTable *moveless;    /* digests of the changes of names that proved to hold no move */
} LbHistory;

/* `build` NULL is the branch's latest. `edited_trees`, which may be NULL, only get ids for their
 * tests, so that lb_facts_index can be used on them later. */
LbHistory *lb_history_load(LbStore *store, const LbConfig *config, const char *branch,
                           const char *build, GPtrArray *edited_trees, GError **error);
/* A build that is not stored, and is no older than the last, is read as one in which no lane ran.
 */
LbHistory *lb_history_even_if_missing(LbStore *store, const LbConfig *config, const char *branch,
                                      const char *build, GError **error);
/* The same history as of the build before, even a pruned one; NULL if there is none. */
LbHistory *lb_history_before(const LbHistory *history);
/* Another branch's history as it stood when this one's first build ran; NULL if it had none yet. */
LbHistory *lb_history_at_fork(const LbHistory *history, const char *branch);
void lb_history_free(LbHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbHistory, lb_history_free)

/* A build of this branch, else of any one other; "BRANCH:BUILD" says which. */
const LbBuild *lb_history_find_build(LbHistory *history, const char *name, GError **error);
LbLane *lb_history_lane(const LbHistory *history, const char *name);

static inline const char *lb_history_name(const LbHistory *history, uint32_t test)
{
    return history->names->pdata[test];
}

#define LB_EACH_TEST(test, ids)                                                                    \
    for (uint32_t test##_at = 0, test = 0;                                                         \
         test##_at < (ids)->len && (test = g_array_index(ids, uint32_t, test##_at)); test##_at++)

/* These two take an array of test ids, or of structs that begin with one. The second needs it
 * sorted, and gives NULL if the test is not there. */
void lb_history_sort_tests(const LbHistory *history, GArray *tests);
void *lb_history_find_test(const LbHistory *history, const GArray *sorted, uint32_t test);

/* The tree that has the test, else that of its suite, else NULL. */
const LbTree *lb_history_tree_of(const LbHistory *history, uint32_t test);
