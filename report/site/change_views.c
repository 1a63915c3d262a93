#include "report/site/change_views.h"

#include "report/answers/change.h"
#include "report/site/links.h"

static json_t *change_view(const LbSite *site, const void *item)
{
    const LbSharedChange *shared = item;
    const LbChange *change = shared->change;
    g_autofree char *lanes = lb_strings_join(shared->lanes, ", ", 4);
    g_autofree char *to = lb_change_to_words(change);
    json_t *view =
        json_pack("{s:s, s:s?, s:s, s:s, s:s}", "test", change->test, "old_name", change->old_name,
                  "from", lb_change_from_words(change), "to", to, "lanes", lanes);
    lb_view_take_href(view, "href", lb_test_href(site, change->test));
    return view;
}

static void add_change_cells(GString *cells, const void *item)
{
    const LbSharedChange *shared = item;
    const LbChange *change = shared->change;
    g_autofree char *lanes = lb_strings_join(shared->lanes, ", ", 0);
    g_autofree char *to = lb_change_to_words(change);
    g_autofree char *words =
        g_strconcat(lb_change_from_words(change), " → ", to, change->old_name ? "; was " : NULL,
                    change->old_name, NULL);
    lb_list_cell(cells, change->test);
    lb_list_cell(cells, words);
    lb_list_cell(cells, lanes);
}

const LbListForm lb_change_list = {"changes", "change", "Test,Change,Lanes", add_change_cells,
                                   change_view};

/* The changes between the same two results. */
static GPtrArray *alike(GHashTable *kinds, const LbSharedChange *shared)
{
    guint kind = shared->change->to.bits * LB_STATUS_END + lb_cell_status(shared->change->from);
    return lb_array_in(kinds, GUINT_TO_POINTER(kind), NULL);
}

/* Failures first, and then the rarer kinds of change, which a flood of another would cut off. */
static int compare_changes(const void *a, const void *b, void *kinds)
{
    const LbSharedChange *left = *(LbSharedChange *const *)a, *right = *(LbSharedChange *const *)b;
    int order = LB_ORDER(lb_cell_failed(right->change->to), lb_cell_failed(left->change->to));
    return order ? order : LB_ORDER(alike(kinds, left)->len, alike(kinds, right)->len);
}

json_t *lb_change_group_view(const LbSite *site, const LbDiff *diff, LbFate fate, size_t most)
{
    g_autoptr(GPtrArray) changes = lb_diff_shared_changes(diff, fate, NULL);
    if (!changes->len)
        return NULL;
    g_autoptr(GHashTable) tests = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) kinds = lb_array_table();
    bool any_fails = false;
    LB_EACH (LbSharedChange, shared, changes) {
        g_hash_table_add(tests, (void *)shared->change->test);
        g_ptr_array_add(alike(kinds, shared), shared);
        any_fails |= lb_cell_failed(shared->change->to);
    }
    g_ptr_array_sort_with_data(changes, compare_changes, kinds);
    json_t *view =
        json_pack("{s:s, s:s, s:s, s:b}", "kind", lb_fate_name(fate), "title", lb_fate_title(fate),
                  "count", lb_count(g_hash_table_size(tests), "test").text, "pressing",
                  fate == LB_REGRESSED || lb_fate_is_loss(fate) || any_fails);
    g_autofree char *title = g_strdup_printf("%s: %s", diff->build, lb_fate_title(fate));
    lb_view_set_list(site, view, &lb_change_list, title, changes, most);
    return view;
}

json_t *lb_comparison_view(const LbSite *site, const LbLaneDiff *lane)
{
    g_autofree char *machine = lb_machine_change_text(lane->environment);
    json_t *view =
        json_pack("{s:s, s:s, s:s, s:s?, s:[]}", "lane", lane->name, "against", lane->against,
                  "environment", machine, "broken", lane->fault, "ranges");
    LB_EACH (const LbRange, range, lane->environment->ranges) {
        g_autofree char *text = lb_range_text(range);
        g_autofree char *url =
            lb_compare_url(site->history->config, range->repository, range->from, range->to);
        if (text)
            json_array_append_new(lb_json_list(view, "ranges"),
                                  json_pack("{s:s, s:s?}", "text", text, "url", url));
    }
    return view;
}
