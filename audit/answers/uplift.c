#include "audit/answers/uplift.h"

#include "audit/answers/lift.h"
#include "core/model/revision.h"

static void free_item(void *data)
{
    g_ptr_array_unref(((LbUpliftItem *)data)->xfails);
    g_free(data);
}

static void free_uplift(void *data)
{
    LbUplift *uplift = data;
    for (LbUpliftKind kind = 0; kind < LB_UPLIFT_END; kind++)
        g_ptr_array_unref(uplift->items[kind]);
    g_free(uplift);
}

static LbUpliftKind kind_of(const LbChange *change)
{
    if (lb_cell_status(change->to) == LB_XPASS)
        return lb_cell_idle(change->to) ? LB_UPLIFT_END : LB_UPLIFT_PASSING;
    if (change->fate == LB_FIXED)
        return LB_UPLIFT_PASSING;
    if (change->fate == LB_GAINED)
        return LB_UPLIFT_UNLOCKED;
    return change->fate == LB_REGRESSED ? LB_UPLIFT_BROKEN : LB_UPLIFT_END;
}

static char *key_of(const LbChange *change)
{
    return g_strdup_printf("%d %s", kind_of(change), change->test);
}

static bool has_new_driver(const LbLaneDiff *lane)
{
    return lane->environment && lane->environment->new_driver;
}

/* `elsewhere` has the changes of the lanes that kept their driver, which are not its doing. */
static void add_lane(LbUplifts *uplifts, const LbLaneDiff *lane, GHashTable *elsewhere)
{
    LbUplift *uplift = g_new0(LbUplift, 1);
    uplift->lane = lane;
    g_ptr_array_add(uplifts->lanes, uplift);
    for (LbUpliftKind kind = 0; kind < LB_UPLIFT_END; kind++)
        uplift->items[kind] = g_ptr_array_new_with_free_func(free_item);
    LB_EACH (const LbRange, range, lane->environment->ranges)
        uplift->revisions_changed |=
            !range->from || !range->to || !lb_commits_agree(range->from, range->to);
    LB_EACH (LbChange, change, lane->changes) {
        g_autofree char *key = key_of(change);
        if (kind_of(change) == LB_UPLIFT_END || g_hash_table_contains(elsewhere, key))
            continue;
        LbUpliftItem item = {change, g_ptr_array_new()};
        g_ptr_array_add(uplift->items[kind_of(change)], g_memdup2(&item, sizeof item));
        g_hash_table_add(uplifts->listed, change);
    }
}

static void add_xfails(LbUplifts *uplifts, const LbUplift *uplift, LbHistory *history,
                       LbLedgers *ledgers)
{
    g_autoptr(GHashTable) by_test = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (LbUpliftItem, item, uplift->items[LB_UPLIFT_PASSING])
        if (lb_cell_status(item->change->to) == LB_XPASS)
            g_hash_table_insert(by_test, (void *)item->change->test, item);
    if (!g_hash_table_size(by_test))
        return;
    if (!uplifts->xfails) {
        g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
        uplifts->xfails = lb_disables(survey, NULL);
        lb_lift_unexpected_passes(uplifts->xfails, survey);
    }
    LB_EACH (LbDisable, xfail, uplifts->xfails->rows) {
        LbUpliftItem *item = g_hash_table_lookup(by_test, xfail->test);
        if (item && (lb_strings_have(xfail->lanes, uplift->lane->name) ||
                     lb_strings_have(xfail->unknown_lanes, uplift->lane->name)))
            g_ptr_array_add(item->xfails, xfail);
    }
}

LbUplifts *lb_uplifts(const GPtrArray *lanes, LbHistory *history, LbLedgers *ledgers)
{
    LbUplifts *uplifts = g_new(LbUplifts, 1);
    *uplifts = (LbUplifts){g_ptr_array_new_with_free_func(free_uplift),
                           g_hash_table_new(NULL, NULL), NULL};
    g_autoptr(GHashTable) elsewhere = lb_table_new(NULL);
    bool any = false;
    LB_EACH (const LbLaneDiff, lane, lanes)
        any |= has_new_driver(lane);
    LB_EACH (const LbLaneDiff, lane, any ? lanes : NULL)
        LB_EACH (const LbChange, change, has_new_driver(lane) ? NULL : lane->changes)
            g_hash_table_add(elsewhere, key_of(change));
    LB_EACH (const LbLaneDiff, lane, lanes)
        if (has_new_driver(lane))
            add_lane(uplifts, lane, elsewhere);
    LB_EACH (const LbUplift, uplift, uplifts->lanes)
        add_xfails(uplifts, uplift, history, ledgers);
    return uplifts;
}

void lb_uplifts_free(LbUplifts *uplifts)
{
    g_ptr_array_unref(uplifts->lanes);
    g_hash_table_unref(uplifts->listed);
    lb_disables_free(uplifts->xfails);
    g_free(uplifts);
}
