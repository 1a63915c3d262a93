#include "audit/answers/lift.h"

#include "audit/answers/narrow.h"
#include "core/model/edit.h"
#include "core/model/test_name.h"
#include "store/joins.h"

typedef struct {
    LbWindow *window;
    const LbWindow *trial;
    GHashTable *trial_ids; /* by name */
    bool patched;          /* else only an XPASS shows that a row's devices ran */
    GHashTable *tried;     /* by clause, the rows that the trial lifted */
} Lifting;

/* Why no patch changes it, or NULL. */
static const char *obstacle(const LbDisable *disable, const LbHistory *history)
{
    if (disable->intended)
        return "it is marked -INTENDED";
    if (disable->clause->source->file)
        return "a lit config sets it for the whole folder";
    return history->facts[disable->id].test->error ? "lit cannot parse the test" : NULL;
}

/* Takes `becomes`, which is as lb_narrow returns it. */
static void set_outcome(LbDisable *disable, char *becomes)
{
    g_autofree char *text = becomes;
    disable->lifted = text != NULL;
    disable->becomes = lb_filled(text) ? g_steal_pointer(&text) : NULL;
}

void lb_lift_for_trial(LbDisables *disables, const LbSurvey *survey)
{
    LB_EACH (LbDisable, disable, disables->rows) {
        const char *why_not = obstacle(disable, survey->history);
        if (!why_not)
            set_outcome(disable, lb_lift_wholly(disable->clause, survey->history->config));
        else if (!disable->intended)
            disable->left = g_strdup(why_not);
    }
}

static LbCell cell_by_name(const Lifting *lifting, const LbColumn *column, const char *name)
{
    g_autofree char *mangled = lb_name_mangle(name);
    LbCell cell = column->cells[GPOINTER_TO_UINT(g_hash_table_lookup(lifting->trial_ids, name))];
    return lb_cell_listed(cell)
               ? cell
               : column->cells[GPOINTER_TO_UINT(g_hash_table_lookup(lifting->trial_ids, mangled))];
}

/* No result if the lane's passes are not to be believed. */
static LbCell trial_cell(const Lifting *lifting, const LbDisable *disable, const char *lane)
{
    const LbColumn *column = lb_window_column(lifting->trial, lane);
    if (!column || column->entry->trust.dry)
        return LB_NO_CELL;
    LbCell cell = cell_by_name(lifting, column, disable->test);
    g_autoptr(GPtrArray) reported =
        lb_store_reported_names(lifting->window->history->store, disable->id, lane);
    LB_EACH (const char, name, reported)
        cell = lb_cell_listed(cell) ? cell : cell_by_name(lifting, column, name);
    return cell;
}

/* The fleet's devices, and those of the lanes that only the trial has, or describes. */
static GPtrArray *find_sites(const Lifting *lifting, uint32_t test)
{
    GPtrArray *sites = lb_sites_of(lifting->window, test);
    LB_EACH (const LbColumn, column, lifting->trial->columns) {
        bool known = false;
        LB_EACH (LbSite, site, sites) {
            if (!lb_same(site->lane, column->lane->name))
                continue;
            known = true;
            if (!site->probe.device && column->devices->len == 1)
                site->probe.device = column->devices->pdata[0];
        }
        if (!known)
            lb_sites_add(sites, lifting->window, column, test);
    }
    return sites;
}

/* Whether it can never run there, whatever becomes of its disables. */
static bool is_out_of_reach(const LbDisable *disable, const LbSite *site)
{
    LB_EACH (const LbClause, clause, disable->clauses)
        if (clause->kind == LB_DIRECTIVE_REQUIRES && !clause->uncertain &&
            lb_requirement_without_sentinels(site, clause) == LB_FALSE)
            return true;
    return false;
}

/* A lane's one result does not say which of its devices ran. */
static bool trial_reached(const Lifting *lifting, const LbDisable *disable, const LbSite *site)
{
    if (lb_probe_passes_conditions(&site->probe, lifting->window->history->expressions) == LB_FALSE)
        return false;
    LB_EACH (const LbClause, clause, site->alone ? NULL : disable->clauses) {
        bool lifted = g_hash_table_contains(lifting->tried, clause);
        if (lifted && clause->kind == LB_DIRECTIVE_REQUIRES &&
            lb_requirement_without_sentinels(site, clause) != LB_TRUE)
            return false;
        if (!lifted && lb_disable_holds(site, disable->clauses, clause) != LB_FALSE)
            return false;
    }
    return true;
}

/* Whether the row is still in force there after the patch. */
static LbTruth remains(const Lifting *lifting, const LbDisable *disable, const LbSite *site)
{
    LbTruth before = lb_disable_holds(site, disable->clauses, disable->clause);
    if (!disable->lifted)
        return before;
    if (!disable->becomes)
        return LB_FALSE;
    LbClause after = *disable->clause;
    after.text = disable->becomes;
    after.expr = lb_expr_pool_get(lifting->window->history->expressions, after.text);
    LbSite by_features = {.probe = site->probe};
    return MIN(before, lb_disable_holds(&by_features, NULL, &after));
}

/* A test that starts to run, and passes, would then fail as an unexpected pass. */
static bool xfail_stays(const Lifting *lifting, const LbDisable *disable, const LbSite *site)
{
    LB_EACH (const LbClause, clause, disable->clauses) {
        const LbDisable *row = g_hash_table_lookup(lifting->tried, clause);
        if (clause->kind == LB_DIRECTIVE_XFAIL &&
            (row ? remains(lifting, row, site) != LB_FALSE
                 : lb_disable_holds(site, disable->clauses, clause) == LB_TRUE))
            return true;
    }
    return false;
}

static bool passed(const Lifting *lifting, const LbDisable *disable, const LbSite *site)
{
    LbCell cell = trial_cell(lifting, disable, site->lane);
    LbStatus status = lb_cell_status(cell);
    return !lb_cell_idle(cell) &&
           (status == LB_XPASS || (lifting->patched && lb_status_passed(status))) &&
           trial_reached(lifting, disable, site);
}

static bool only_built(const Lifting *lifting, const LbSite *site)
{
    const LbColumn *column = lb_window_column(lifting->trial, site->lane);
    return column && column->run->mode == LB_MODE_BUILD_ONLY;
}

/* LbProof, for each of the sites at which the row matters. */
static GPtrArray *find_proofs(const Lifting *lifting, const LbDisable *disable,
                              const GPtrArray *sites)
{
    GPtrArray *proofs = g_ptr_array_new_with_free_func(g_free);
    bool is_xfail = disable->clause->kind == LB_DIRECTIVE_XFAIL;
    LB_EACH (const LbSite, site, sites) {
        bool passes = passed(lifting, disable, site);
        /* A compilation proves nothing of a device, and one that succeeds has nothing to lose. */
        if (passes && only_built(lifting, site) &&
            site->probe.column->run->mode == LB_MODE_BUILD_ONLY)
            continue;
        if (!lb_cell_ran(trial_cell(lifting, disable, site->lane)) &&
            is_out_of_reach(disable, site))
            continue;
        LbProof proof = {site, lb_disable_holds(site, disable->clauses, disable->clause),
                         passes && !only_built(lifting, site) &&
                             (is_xfail || !xfail_stays(lifting, disable, site))};
        g_ptr_array_add(proofs, g_memdup2(&proof, sizeof proof));
    }
    return proofs;
}

static void lift_row(const Lifting *lifting, LbDisable *disable)
{
    const LbHistory *history = lifting->window->history;
    g_autoptr(GPtrArray) sites = find_sites(lifting, disable->id);
    g_autoptr(GPtrArray) proofs = find_proofs(lifting, disable, sites);
    const char *why_not = obstacle(disable, history);
    if (!why_not)
        set_outcome(disable, lb_narrow(disable->clause, proofs, history->config));
    g_autoptr(LbStrings) stuck = lb_strings_new();
    LB_EACH (const LbProof, proof, proofs) {
        const LbSite *site = proof->site;
        if (!passed(lifting, disable, site) || only_built(lifting, site) ||
            remains(lifting, disable, site) == LB_FALSE)
            continue;
        lb_strings_add_once(stuck, site->lane);
        if (!why_not && !proof->proved)
            why_not = "an XFAIL stays there";
    }
    g_autofree char *lanes = lb_strings_join(stuck, ", ", 0);
    if (stuck->len)
        disable->left = g_strdup_printf(
            "it passed on %s, but %s", lanes,
            why_not ? why_not
                    : "the known features do not set that apart from where it has to stay");
}

static void lift_rows(LbDisables *disables, LbWindow *window, const LbWindow *trial, bool patched)
{
    g_autoptr(GHashTable) trial_ids = lb_table_new(NULL);
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    LB_EACH_TEST (test, trial->tests)
        g_hash_table_insert(trial_ids, g_strdup(lb_history_name(trial->history, test)),
                            GUINT_TO_POINTER(test));
    LB_EACH (LbDisable, disable, disables->rows)
        if (!obstacle(disable, window->history))
            g_hash_table_insert(tried, (void *)disable->clause, disable);
    const Lifting lifting = {window, trial, trial_ids, patched, tried};
    /* The others depend on what remains of the XFAILs. */
    for (int xfails = 1; xfails >= 0; xfails--)
        LB_EACH (LbDisable, disable, disables->rows)
            if ((disable->clause->kind == LB_DIRECTIVE_XFAIL) == xfails)
                lift_row(&lifting, disable);
    disables->tried = true;
}

void lb_lift_proved(LbDisables *disables, LbSurvey *survey, const LbWindow *trial)
{
    lift_rows(disables, survey->window, trial, true);
}

static bool expects_failure(const void *disable, G_GNUC_UNUSED const void *unused)
{
    return ((const LbDisable *)disable)->clause->kind == LB_DIRECTIVE_XFAIL;
}

void lb_lift_unexpected_passes(LbDisables *disables, LbSurvey *survey)
{
    lb_array_keep(disables->rows, expects_failure, NULL);
    lift_rows(disables, survey->window, survey->window, false);
}

GPtrArray *lb_lift_edits(const LbDisables *disables)
{
    GPtrArray *edits = lb_edits_new();
    LB_EACH (const LbDisable, disable, disables->rows) {
        const LbCitation *at = disable->citation;
        if (disable->lifted)
            lb_edits_add(edits, (LbEdit){LB_EDIT_EXPRESSION, at->line, at->file, at->expression,
                                         disable->becomes});
    }
    return edits;
}

static bool lost_a_disable(const LbHistory *history, const LbTreeTest *stored,
                           const LbTreeTest *now)
{
    g_autoptr(GPtrArray) clauses = stored ? lb_clauses_new(history->expressions, stored) : NULL;
    LB_EACH (const LbClause, clause, clauses)
        if (lb_is_disable(clause, history->config) && !lb_test_has_directive(now, clause->source))
            return true;
    return false;
}

LbStrings *lb_lifted_yet_failing(const LbHistory *history, const GPtrArray *checkout,
                                 const LbWindow *trial)
{
    LbStrings *names = lb_strings_new();
    LB_EACH (const LbTree, tree, checkout) {
        LB_EACH (const LbTreeTest, test, tree->tests) {
            const char *name = lb_history_name(history, test->id);
            uint32_t tried = lb_store_test_id(trial->history->store, name);
            bool failed = false;
            LB_EACH (const LbColumn, column, trial->columns)
                failed |= lb_cell_failed(column->cells[tried]);
            if (failed && lost_a_disable(history, history->facts[test->id].test, test))
                lb_strings_add(names, name);
        }
    }
    return names;
}
