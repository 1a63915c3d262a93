#include "report/site/headline.h"

#include "audit/ready/tally.h"
#include "report/answers/ready.h"
#include "report/site/links.h"

static void add_failure_clause(const LbSite *site, LbStrings *clauses)
{
    const LbDiff *diff = site->diff;
    const LbCause *first = lb_array_at(diff->causes, 0);
    bool only_new = first && first->is_new, any_words = false;
    int64_t failures = 0, waived = 0, distinct = 0;
    LB_EACH (const LbCause, cause, diff->causes) {
        if (only_new && !cause->is_new)
            break;
        distinct++;
        any_words |= cause->has_words;
        LB_EACH (const LbFailure, failure, cause->failures) {
            if (only_new && failure->is_new != LB_TRUE)
                continue;
            failures++;
            waived += lb_failure_waiver(site->waivers, failure->test, failure->lane) != NULL;
        }
    }
    g_autofree char *excused =
        waived ? g_strdup_printf(", %s waived", waived == failures ? "all" : lb_number(waived).text)
               : g_strdup("");
    if (failures)
        lb_strings_printf(clauses, "%s%s%s%s%s",
                          lb_count(failures, only_new ? "new failure" : "failure").text,
                          any_words ? " from " : " with no error text",
                          any_words ? lb_count(distinct, "cause").text : "",
                          diff->lanes_compared && !only_new ? ", none new" : "", excused);
    else
        lb_strings_add(clauses, "no failures");
}

/* Returns whether the clause is of a change. */
static bool add_coverage_clause(const LbSite *site, LbStrings *clauses)
{
    g_autoptr(LbStrings) stopped = lb_strings_new();
    LB_EACH (const LbLaneDiff, lane, site->diff->lanes)
        LB_EACH (const LbChange, change, lane->changes)
            if (lb_change_stops_running(change))
                lb_strings_add(stopped, change->test);
    lb_strings_sort(stopped);
    if (stopped->len)
        lb_strings_printf(clauses, "%s stopped running", lb_count(stopped->len, "test").text);
    else if (site->audit->never_ran->len)
        lb_strings_printf(clauses, "%s of %s ran nowhere",
                          lb_number(site->audit->never_ran->len).text,
                          lb_count(site->window->tests->len, "test").text);
    return stopped->len;
}

static LbStrings *find_clauses(const LbSite *site, bool *coverage_changed)
{
    LbStrings *clauses = lb_strings_new();
    g_ptr_array_add(clauses, lb_roster_text(site->ready->roster));
    if (!site->history->build->runs->len)
        return clauses;
    add_failure_clause(site, clauses);
    *coverage_changed = add_coverage_clause(site, clauses);
    return clauses;
}

json_t *lb_headline_view(const LbSite *site)
{
    bool coverage_changed = false;
    g_autoptr(LbStrings) clauses = find_clauses(site, &coverage_changed);
    const char *const pages[] = {"lanes", "changes", coverage_changed ? "changes" : "matrix"};
    json_t *view = json_array();
    for (size_t i = 0; i < MIN(clauses->len, G_N_ELEMENTS(pages)); i++) {
        json_t *clause = json_pack("{s:s, s:b}", "text", clauses->pdata[i], "first", !i);
        lb_view_set_href(site, clause, pages[i], lb_same(pages[i], "matrix") ? "show" : NULL,
                         "nowhere");
        json_array_append_new(view, clause);
    }
    return view;
}

char *lb_headline(const LbSite *site)
{
    g_autoptr(LbStrings) clauses = find_clauses(site, &(bool){0});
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
