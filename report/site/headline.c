#include "report/site/headline.h"

#include "report/answers/ready.h"

static void add_failure_clause(const LbDiff *diff, LbStrings *clauses)
{
    const LbCause *first = lb_array_at(diff->causes, 0);
    bool only_new = first && first->is_new, any_words = false;
    int64_t failures = 0, distinct = 0;
    LB_EACH (const LbCause, cause, diff->causes) {
        if (only_new && !cause->is_new)
            break;
        distinct++;
        any_words |= cause->has_words;
        LB_EACH (const LbFailure, failure, cause->failures)
            failures += !only_new || failure->is_new == LB_TRUE;
    }
    if (failures)
        lb_strings_printf(clauses, "%s%s%s%s",
                          lb_count(failures, only_new ? "new failure" : "failure").text,
                          any_words ? " from " : " with no error text",
                          any_words ? lb_count(distinct, "cause").text : "",
                          diff->lanes_compared && !only_new ? ", none new" : "");
    else
        lb_strings_add(clauses, "no failures");
}

static void add_coverage_clause(const LbSite *site, LbStrings *clauses)
{
    g_autoptr(LbStrings) stopped = lb_strings_new();
    LB_EACH (const LbLaneDiff, lane, site->diff->lanes)
        LB_EACH (const LbChange, change, lane->changes)
            if (change->fate == LB_LOST || change->fate == LB_SILENCED)
                lb_strings_add(stopped, change->test);
    lb_strings_sort(stopped);
    if (stopped->len)
        lb_strings_printf(clauses, "%s stopped running", lb_count(stopped->len, "test").text);
    else if (site->audit->never_ran->len)
        lb_strings_printf(clauses, "%s of %s ran nowhere",
                          lb_number(site->audit->never_ran->len).text,
                          lb_count(site->window->tests->len, "test").text);
}

char *lb_headline(const LbSite *site)
{
    g_autoptr(LbStrings) clauses = lb_strings_new();
    g_ptr_array_add(clauses, lb_roster_text(site->ready->roster));
    add_failure_clause(site->diff, clauses);
    add_coverage_clause(site, clauses);
    return lb_strings_join(clauses, "; ", 0);
}

char *lb_verdict_reasons(const LbReadyAnswer *ready)
{
    g_autoptr(LbStrings) reasons = lb_strings_new();
    LB_EACH (const LbGate, gate, ready->gates) {
        if (gate->passed == LB_TRUE)
            continue;
        g_autofree char *title = lb_gate_title(gate);
        g_autofree char *value = gate->detail_says_it_all ? g_strdup(gate->details->pdata[0])
                                                          : lb_measure_text(gate->value);
        lb_strings_printf(reasons, "%s: %s", title, value);
    }
    return reasons->len ? lb_strings_join(reasons, " · ", 0) : g_strdup("Every gate passed");
}
