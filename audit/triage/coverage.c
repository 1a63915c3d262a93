#include "audit/triage/coverage.h"

#include "audit/fleet/trust.h"
#include "audit/ledger/losses.h"
#include "core/model/test_name.h"

static void add_change(const LbTriageWork *work, GPtrArray *changes, const LbMatch *match,
                       const char *test, LbCell was, const char *is)
{
    g_autofree char *evidence =
        g_strdup_printf("%s on %s, now %s", lb_cell_listed(was) ? lb_cell_name(was) : "not",
                        work->base->build->branch, is);
    LbTriageChange change = {lb_triage_keep(work, test),
                             lb_triage_keep(work, match->column->lane->name),
                             lb_triage_keep(work, evidence)};
    g_ptr_array_add(changes, g_memdup2(&change, sizeof change));
}

/* lit's xunit writes an XFAIL as a pass. */
static bool shows_xfails(LbStore *store, const LbRun *run)
{
    g_autoptr(GPtrArray) sources = lb_store_sources(store, run->id);
    LB_EACH (const LbStoredSource, source, sources)
        if (source->format == LB_FORMAT_LIT_XUNIT)
            return run->outputs || run->counts[LB_XFAIL];
    return sources->len > 0;
}

/* A run that was cut short may have shown a test that the last sound one lacks. */
static LbCell cell_on_base(const LbMatch *match, uint32_t base_test)
{
    const LbRecord *record = lb_ledger_record(match->ledger, base_test);
    LbCell cell = match->before[base_test];
    return !lb_cell_listed(cell) && lb_record_is_running(record) ? record->proof : cell;
}

/* What a reviewer should see of a test, though it blocks nothing. */
static void note_change(const LbTriageWork *work, const LbMatch *match, uint32_t test,
                        bool base_shows_xfails)
{
    LbCell was = cell_on_base(match, match->base_tests[test]), is = match->column->cells[test];
    bool may_have_been_xfail = !match->sound || lb_cell_status(was) == LB_XFAIL ||
                               (lb_cell_status(was) == LB_PASS && !base_shows_xfails);
    GPtrArray *changes = NULL;
    if (lb_cell_status(is) == LB_XFAIL && !may_have_been_xfail)
        changes = work->triage->new_xfails;
    else if (lb_cell_unsupported(was) && lb_cell_passed_cleanly(is))
        changes = work->triage->gained;
    if (changes)
        add_change(work, changes, match, lb_match_name(match, test), was, lb_cell_name(is));
}

/* False if a waiver covers it. */
static bool add_loss(const LbTriageWork *work, const LbMatch *match, const char *test, LbLoss loss)
{
    const char *lane = match->column->lane->name;
    const char *rule = lb_loss_is_silenced(&loss) ? "silenced-failure" : "coverage-lost";
    if (lb_waivers_cover(work->waivers, rule, lane, test, lane))
        return false;
    add_change(work, work->triage->lost, match, test, loss.was, lb_loss_words(&loss).text);
    return true;
}

/* Steps the base's record over the change's run, as if that were its next. */
static void check_listed(const LbTriageWork *work, const LbMatch *match, uint32_t test)
{
    const LbColumn *column = match->column;
    LbRecord record = *lb_ledger_record(match->ledger, match->base_tests[test]);
    LbCell cell = column->cells[test];
    if (!lb_record_is_running(&record))
        return;
    record.drop = (LbDrop){0};
    /* A change may be tested on fewer of the lane's devices than the base is. */
    LbReach reach = lb_reach_of(column->reaches, test);
    record.reach = lb_reach_among(record.reach, reach);
    lb_record_step(&record, column->entry, cell, reach, lb_history_name(work->change, test));
    if (record.lost)
        add_loss(work, match, lb_match_name(match, test),
                 (LbLoss){.was = record.proof, .is = cell});
    else if (record.drop.devices)
        add_loss(work, match, lb_match_name(match, test),
                 (LbLoss){.was = record.drop.was, .is = cell, .devices = record.drop.devices});
}

/* A filter leaves out most tests, and a deletion a few. */
static bool seems_filtered(const LbMatch *match)
{
    size_t absent = match->absent->len;
    return !match->column->entry->trust.lists_all || match->column->run->counts[LB_EXCLUDED] ||
           absent >= match->present ||
           lb_count_shrank((int64_t)match->present, (int64_t)(match->present + absent));
}

/* The change's own tree settles it; else it goes by the run. */
static bool is_deleted(const LbTriageWork *work, const LbMatch *match, uint32_t base_test)
{
    const char *name = lb_history_name(work->base, base_test);
    const LbTreeTest *was = work->base->facts[base_test].test,
                     *is = work->change->facts[lb_store_test_id(work->change->store, name)].test;
    /* The file is there, and the change's lit config no longer finds it, or may not. */
    if (is)
        return was && ((is->stray && !was->stray) ||
                       (is->optional && !was->optional && !seems_filtered(match)));
    g_autofree char *suite = lb_name_suite(name);
    LB_EACH (const LbTree, tree, was ? work->change->trees : NULL)
        if (tree->whole && work->change->tree_build == work->change->build &&
            lb_same(tree->suite, suite))
            return true;
    return !seems_filtered(match) &&
           !lb_name_is_placeholder(name, match->column->run->signs.gtest_files);
}

static bool is_excluded(const LbMatch *match, uint32_t test)
{
    const LbRecord *record = lb_ledger_record(match->ledger, match->base_tests[test]);
    return lb_column_status(match->column, test) == LB_EXCLUDED && lb_record_is_running(record);
}

static void add_left_out(const LbTriageWork *work, const LbMatch *match, const GArray *base_tests)
{
    if (!base_tests->len || match->column->entry->trust.fault)
        return;
    LB_EACH_TEST (test, base_tests)
        g_ptr_array_add(work->triage->left_out,
                        (void *)lb_triage_keep(work, lb_history_name(work->base, test)));
    lb_strings_printf(work->triage->notes, "%s left out %s that %s executes",
                      match->column->lane->name, lb_count(base_tests->len, "test").text,
                      work->base->build->branch);
}

void lb_triage_coverage(const LbTriageWork *work, const LbMatch *match)
{
    bool base_shows_xfails = match->sound && shows_xfails(work->base->store, match->sound->run);
    g_autoptr(GArray) left_out = g_array_new(false, false, sizeof(uint32_t));
    LB_EACH_TEST (test, work->window->tests) {
        if (is_excluded(match, test)) {
            g_array_append_val(left_out, match->base_tests[test]);
        } else if (lb_cell_listed(match->column->cells[test])) {
            check_listed(work, match, test);
            note_change(work, match, test, base_shows_xfails);
        }
    }
    LB_EACH_TEST (test, match->absent) {
        LbLoss loss = {.was = lb_ledger_record(match->ledger, test)->proof};
        if (!is_deleted(work, match, test))
            g_array_append_val(left_out, test);
        else if (add_loss(work, match, lb_history_name(work->base, test), loss))
            g_array_append_val(work->gone, test);
    }
    add_left_out(work, match, left_out);
}
