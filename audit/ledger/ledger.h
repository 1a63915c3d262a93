/* A record for each test of a lane, stepped over the lane's runs. Every answer about a test's
 * history reads it. See docs/architecture.md. */
#pragma once

#include "audit/fleet/history.h"
#include "audit/ledger/record.h"

typedef struct {
    const LbHistory *history;
    const LbLane *lane;
    LbCheckpoint *state;
    size_t steps;    /* how many of the lane's entries it has taken in */
    LbCell *listing; /* of the last run that named every test, to find moves against; or NULL */
    /* Lists the last run's tests, and those whose absence could still change or be news. */
    LbCell *awake;
} LbLedger;

/* The ledgers of a history's lanes, each made when it is first asked for. */
typedef struct LbLedgers LbLedgers;
LbLedgers *lb_ledgers_new(const LbHistory *history);
void lb_ledgers_free(LbLedgers *ledgers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbLedgers, lb_ledgers_free)

/* The ledger after the lane's first `steps` entries, or after all of them. The lane may be from an
 * earlier view of the history. It only steps forward cheaply, so ask about earlier builds first. */
const LbLedger *lb_ledger_after(LbLedgers *ledgers, const LbLane *lane, size_t steps);
const LbLedger *lb_ledger_of(LbLedgers *ledgers, const LbLane *lane);

static inline const LbRecord *lb_ledger_record(const LbLedger *ledger, uint32_t test)
{
    const GArray *records = ledger->state->records;
    return &g_array_index(records, LbRecord, test < records->len ? test : 0);
}

/* NULL for never. */
static inline const LbBuild *lb_ledger_build(const LbLedger *ledger, LbWhen when)
{
    return lb_build_at(ledger->history->builds, when);
}

/* The lane's run in that build, or NULL. */
const LbEntry *lb_ledger_entry(const LbLedger *ledger, LbWhen when);

/* By test id, its earlier names on any lane, the latest first. The names are borrowed. */
GHashTable *lb_former_names(LbLedgers *ledgers);
