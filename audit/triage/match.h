/* Setting a change's run beside a lane of its base. The two may come from different stores, so
 * their tests are matched by name. */
#pragma once

#include "audit/fleet/window.h"
#include "audit/ledger/ledger.h"

typedef struct {
    const LbHistory *change, *base;
    const LbColumn *column; /* of the change */
    const LbLedger *ledger; /* of the base's lane; NULL if it never ran that */
    const LbEntry *sound;   /* that lane's last sound run, or NULL */
    uint32_t *base_tests;   /* by the change's test id: the base's for it, through moves; or 0 */
    LbCell *before; /* by the base's test id: its lane's last sound run; NULL with no ledger */
    GArray *absent; /* the base's ids of tests that it executes and the run does not list */
    size_t present; /* how many of those that it executes the run does list */
} LbMatch;

LbMatch lb_match_new(const LbHistory *change, const LbColumn *column, const LbHistory *base,
                     LbLedgers *base_ledgers);
/* The name to show for a test of the change. */
const char *lb_match_name(const LbMatch *match, uint32_t test);
void lb_match_clear(LbMatch *match);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbMatch, lb_match_clear)

/* Lends each store the other's test names, so that both join suites alike and every test has an id
 * in both. It comes before their histories are loaded. */
void lb_share_names(LbStore *one, LbStore *other);
