#include "audit/rules/loss_evidence.h"

#include "audit/features/blockers.h"

static const LbColumn *column_showing(const LbWindow *window, const LbLane *lane,
                                      const LbLoss *loss)
{
    LB_EACH (const LbColumn, column, window->all_columns)
        if (column->lane == lane && column->cells[loss->test].bits == loss->is.bits &&
            lb_trust_shows_skip(&column->entry->trust, loss->is))
            return column;
    return NULL;
}

static bool is_settled(LbAudit *audit, const LbLane *lane, const LbLoss *loss)
{
    const LbHistory *history = audit->history;
    bool is_old = loss->since->date < lb_recent_losses_since(history);
    return lb_acceptance_for(audit->accepted, history, loss->test, lane->name, loss->since->date) ||
           (is_old && lb_loss_is_silenced(loss) &&
            lb_loss_is_revert(audit->window, audit->ledgers, loss));
}

void lb_each_loss(LbAudit *audit, void (*visit)(LbAudit *audit, const LbLaneLoss *lost))
{
    LB_EACH (const LbLane, lane, audit->history->lanes) {
        if (lane->retired)
            continue;
        g_autoptr(GArray) losses =
            lb_ledger_losses(lb_ledger_of(audit->ledgers, lane), audit->window);
        for (size_t i = 0; i < losses->len; i++) {
            const LbLoss *loss = &g_array_index(losses, LbLoss, i);
            if (!is_settled(audit, lane, loss))
                visit(audit, &(LbLaneLoss){*loss, lane, column_showing(audit->window, lane, loss)});
        }
    }
}

LbEnvironmentChange *lb_loss_environment(const LbHistory *history, const LbLaneLoss *lost)
{
    const LbEntry *after = lb_lane_in_build(lost->lane, lost->loss.since),
                  *before = after ? lb_lane_sound_before(lost->lane, after->position) : NULL;
    return before ? lb_environment_change(history->store, before->run, after->run) : NULL;
}

void lb_finding_add_loss(LbAudit *audit, LbFinding *finding, const LbLaneLoss *lost)
{
    const LbLoss *loss = &lost->loss;
    uint32_t test = loss->test;
    bool blocked = lost->column && lb_cell_unsupported(loss->is);
    g_autofree char *why = blocked ? lb_blockers_text(audit->window, lost->column, test) : NULL;
    g_autoptr(LbEnvironmentChange) environment = lb_loss_environment(audit->history, lost);
    g_autofree char *changed = lb_environment_text(environment);
    lb_finding_add(finding, test, lost->lane->name);
    const char *name = lb_history_name(audit->history, test);
    g_autofree char *which = lb_same(finding->subject, lost->lane->name)
                                 ? g_strdup(name)
                                 : g_strdup_printf("%s on %s", name, lost->lane->name);
    lb_finding_evidence(finding, "%s: %s in %s, %s since %s%s%s%s%s", which,
                        lb_cell_name(loss->was), loss->proved->name, lb_loss_words(loss).text,
                        loss->since->name, why ? "; " : "", why ? why : "", *changed ? "; " : "",
                        changed);
    bool certain = false;
    g_autoptr(GPtrArray) blockers =
        blocked ? lb_blockers(audit->window, lost->column, test, &certain) : NULL;
    LB_EACH (const LbClause, clause, certain ? blockers : NULL)
        lb_finding_at_clause(audit, finding, test, clause);
    audit->explained[test] = true;
}
