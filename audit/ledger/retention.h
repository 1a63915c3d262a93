/* Which builds, runs and logs a prune removes. */
#pragma once

#include "core/config/config.h"
#include "store/read.h"

typedef struct {
    /* Ages count back from each branch's latest build. Negative means not given. */
    int64_t older_than, logs_older_than, keep;
    int64_t idle; /* for whole branches, counted back from the latest build of any */
    /* Or else one wrong build, lane or run. */
    const char *build, *lane;
    int64_t now; /* a build dated in the future is neither counted from nor expired */
} LbRetention;

/* Each is oldest first. */
typedef struct {
    GPtrArray *expired; /* builds */
    GPtrArray *wrong;   /* runs; for a wrong lane, its pruned ones too */
    GPtrArray *logs;    /* runs that only lose their output */
    GPtrArray *spared;  /* builds that the config keeps */
    bool whole_branch;  /* `wrong` has all of its runs */
    GPtrArray *future;  /* builds that stay since they have no age yet */
} LbChoice;

/* `today` is the date of the latest build of any branch. */
LbChoice lb_choose_for_pruning(const LbRetention *retention, const LbConfig *config,
                               const GPtrArray *builds, int64_t today);
void lb_choice_clear(LbChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbChoice, lb_choice_clear)
