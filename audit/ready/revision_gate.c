/* Whether the lanes all tested the same commits. */
#include "audit/ready/gates.h"

typedef struct {
    const char *lane;
    char *commit;
} First;

static void free_first(void *data)
{
    g_free(((First *)data)->commit);
    g_free(data);
}

void lb_add_revision_gate(LbReadiness *readiness)
{
    LbGate *gate = lb_gates_add(readiness->gates, "revisions", "Differing revisions");
    g_autoptr(GHashTable) by_repository = lb_table_new(free_first);
    LB_EACH (const LbColumn, column, readiness->window->columns) {
        g_autoptr(GPtrArray) revisions = lb_store_revisions(readiness->history->store, column->run);
        LB_EACH (const LbRevision, revision, revisions) {
            const First *first = g_hash_table_lookup(by_repository, revision->repository);
            g_autofree char *tested = lb_in_repository(revision->repository, revision->commit);
            if (!first)
                g_hash_table_insert(
                    by_repository, g_strdup(revision->repository),
                    g_memdup2(&(First){column->lane->name, g_strdup(revision->commit)},
                              sizeof(First)));
            else if (!lb_commits_agree(revision->commit, first->commit))
                lb_strings_printf(gate->details, "%s tested %s, and %s tested %s",
                                  column->lane->name, tested, first->lane, first->commit);
        }
    }
    lb_gate_count_details(gate, LB_UNKNOWN, "Run every lane on the same revision.");
}
