/* A branch's builds up to the one being read, arranged by lane. Every answer starts here. */
#pragma once

#include "core/base/json.h"
#include "core/base/text.h"
#include "store/memory.h"

/* A run in its lane's history. */
typedef struct {
    const LbRun *run;
    size_t position;
    char *fault; /* why it is broken, or NULL */
    bool sound;  /* complete and not broken, so it can be a baseline */
} LbEntry;

typedef struct LbTrack LbTrack;

typedef struct {
    char *name;
    const LbSection *section;    /* of the config, or NULL */
    GPtrArray *entries;          /* oldest first */
    const LbMemory *last_pruned; /* its newest trace among pruned runs, or NULL */
    bool retired;
    bool due;       /* a release of this build needs a run of it */
    bool overdue;   /* it should have run by now, and any grace has passed */
    int64_t period; /* between runs, if it does not run in every build; else 0 */
    char *rhythm;   /* in words */
    LbTrack *track;
} LbLane;

/* What a tree says of one test; see ingest/tree/scan.h. Both are NULL if no tree has it. */
typedef struct {
    const json_t *test, *tree;
} LbFacts;

typedef struct {
    LbStore *store;
    const LbConfig *config;
    GPtrArray *builds; /* the whole branch; those after `build` are ignored */
    const LbBuild *build;
    GPtrArray *lanes; /* by name */
    const GPtrArray *names;
    size_t test_count; /* one more than the highest test id */
    json_t *trees;
    const LbBuild *tree_build; /* the latest with a tree, or NULL */
    LbFacts *facts;            /* by test id */
    GHashTable *expressions;
    GPtrArray *other_builds;
    GArray *memories;
} LbHistory;

/* `build` NULL is the branch's latest. `edited_trees`, which may be NULL, only get ids for their
 * tests, so that lb_facts_index can be used on them later. */
LbHistory *lb_history_load(LbStore *store, const LbConfig *config, const char *branch,
                           const char *build, json_t *edited_trees, GError **error);
void lb_history_free(LbHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbHistory, lb_history_free)

/* A build of this branch, else of any one other; "BRANCH:BUILD" says which. */
const LbBuild *lb_history_find_build(LbHistory *history, const char *name, GError **error);
LbLane *lb_history_lane(const LbHistory *history, const char *name);

static inline const char *lb_history_name(const LbHistory *history, uint32_t test)
{
    return history->names->pdata[test];
}

/* Sorts an array of test ids by name. */
void lb_history_sort_tests(const LbHistory *history, GArray *tests);
LbCell *lb_history_cells(const LbHistory *history, const LbRun *run);

/* These give NULL when there is none. */
const LbEntry *lb_lane_latest(const LbLane *lane);
const LbEntry *lb_lane_sound_before(const LbLane *lane, size_t position);
const LbEntry *lb_lane_in_build(const LbLane *lane, const LbBuild *build);
const LbRun *lb_build_run(const LbBuild *build, const LbConfig *config, const char *lane);

/* Sets each entry's fault and soundness. */
void lb_lane_judge_runs(LbLane *lane, LbStore *store);
/* Sets whether the lane is due. */
void lb_lane_judge_rhythm(LbLane *lane, const LbHistory *history);

/* Gives each tree its suite's name where it lacks one, an index `included_by`, and each
 * of its tests an `id`. */
void lb_facts_name_tests(LbStore *store, json_t *trees);
/* By test id. */
LbFacts *lb_facts_index(const LbHistory *history, const json_t *trees);
/* The path, as the user would write it, of a file in the test's tree; NULL is the test itself. */
char *lb_facts_file(const LbFacts *facts, const char *name, const char *file);
