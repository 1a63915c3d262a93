/* Carrying out a prune, and saying what it removed. */
#pragma once

#include "audit/ledger/retention.h"

typedef struct {
    char *branch, *build, *lane;
} LbRunName;

typedef struct {
    bool dry_run;
    bool is_done;           /* nothing that was chosen is left */
    GPtrArray *runs, *logs; /* LbRunName: those removed, and those that only lost their output */
    LbStrings *branches;    /* those removed whole */
    LbStrings *kept;        /* builds that the config spares */
    LbStrings *future;      /* builds that stay since they are dated in the future */
    int64_t forgotten;      /* pruned runs of a wrong lane */
    int64_t bytes_before, bytes_after;
} LbPruneAnswer;

/* Within a transaction: chooses all that is to go, and removes up to `most` builds or runs of it,
 * the oldest first. `branch` NULL is every branch. The caller sweeps, and sets `bytes_after`. */
LbPruneAnswer *lb_prune(LbStore *store, const LbConfig *config, const LbRetention *retention,
                        const char *branch, int64_t most);
void lb_prune_answer_free(LbPruneAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbPruneAnswer, lb_prune_answer_free)

static inline bool lb_prune_found_any(const LbPruneAnswer *answer)
{
    return answer->runs->len || answer->logs->len || answer->forgotten || answer->branches->len;
}
