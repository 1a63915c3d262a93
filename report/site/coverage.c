#include "report/site/pages.h"

#include "audit/features/coverage.h"
#include "audit/whatif/minimal.h"
#include "report/answers/feature.h"
#include "report/answers/findings.h"
#include "report/site/finding_views.h"
#include "report/site/links.h"
#include "report/site/tone.h"

enum { MOST_FINDINGS = 1000, MOST_FEATURES = 20, MOST_UNLOCKS = 5, MOST_TESTS = 200 };

static LbTone tone_of(const LbFeature *feature)
{
    if (feature->state == LB_FEATURE_NEVER)
        return feature->required ? LB_BAD : LB_CAUTION;
    return feature->state == LB_FEATURE_UNKNOWN || feature->only_guards ? LB_PLAIN : LB_GOOD;
}

static json_t *cell(const char *look, const char *text)
{
    return json_pack("{s:s, s:s}", "look", look, "text", text);
}

static json_t *feature_cell(const LbFeature *feature, size_t lane)
{
    if (feature->exercised[lane])
        return cell("exercised", lb_number(feature->exercised[lane]).text);
    if (feature->has[lane] == LB_TRUE)
        return feature->needs->len ? cell("idle", "0") : cell("has", "has it");
    return feature->has[lane] == LB_FALSE ? cell("lacks", "–") : cell("unknown", "?");
}

static json_t *feature_row(const LbSite *site, const LbFeature *feature)
{
    json_t *row = lb_feature_json(site->audit->lanes, feature), *cells = lb_json_list(row, "cells");
    lb_view_set_href(site, row, "matrix", "feature", feature->name);
    g_autofree char *title = lb_feature_title(feature);
    lb_json_set_text(row, "label", title);
    lb_json_set_text(row, "tone", lb_tone_class(tone_of(feature)));
    for (size_t lane = 0; lane < site->window->columns->len; lane++) {
        json_t *view = feature_cell(feature, lane);
        g_autoptr(GString) href = g_string_new(NULL);
        if (feature->needs->len && (feature->exercised[lane] || feature->has[lane] == LB_TRUE)) {
            g_string_printf(href, "%s&lane=", lb_json_text(row, "href"));
            g_string_append_uri_escaped(href, site->audit->lanes->pdata[lane], NULL, false);
        }
        lb_json_set_text(view, "href", href->str);
        json_array_append_new(cells, view);
    }
    return row;
}

static int compare_features(const void *a, const void *b)
{
    const LbFeature *left = *(LbFeature *const *)a, *right = *(LbFeature *const *)b;
    if (left->required != right->required)
        return LB_ORDER(right->required, left->required);
    int order = LB_ORDER(left->state == LB_FEATURE_EXERCISED, right->state == LB_FEATURE_EXERCISED);
    return order ? order : LB_ORDER(right->needs->len, left->needs->len);
}

static void set_table(const LbSite *site, json_t *view, const char *key, const GPtrArray *features)
{
    json_t *rows = lb_json_list(lb_json_child(view, key), "rows");
    LB_EACH (const LbFeature, feature, features)
        json_array_append_new(rows, feature_row(site, feature));
    g_autofree char *count_key = g_strconcat(key, "_count", NULL);
    lb_json_set_int(view, count_key, features->len);
}

/* A lane that is only missing tonight is not one to buy. */
static bool is_surely_locked(const void *unlock, const void *site_data)
{
    const LbSite *site = site_data;
    LB_EACH (const char, test, ((const LbUnlock *)unlock)->tests)
        if (lb_surely_never_ran(site->window, lb_store_test_id(site->history->store, test)))
            return true;
    return false;
}

static json_t *unlock_view(const LbSite *site, const void *item)
{
    const LbUnlock *unlock = item;
    json_t *row = json_pack("{s:s, s:s}", "feature", unlock->feature, "size",
                            lb_count(unlock->tests->len, "test").text);
    g_autofree char *title = g_strconcat("What would run on a lane with ", unlock->feature, NULL);
    lb_view_set_list(site, row, &lb_test_list, title, unlock->tests, MOST_TESTS);
    return row;
}

static void add_unlock_cells(GString *cells, const void *item)
{
    const LbUnlock *unlock = item;
    LB_EACH (const char, test, unlock->tests) {
        lb_list_cell(cells, test);
        lb_list_cell(cells, unlock->feature);
    }
}

static const LbListForm unlock_list = {"unlocks", "prediction", "Test,Feature", add_unlock_cells,
                                       unlock_view};

static void add_unlocks(const LbSite *site, json_t *view)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(LbFuture) future =
        lb_future_new(site->window, &(LbScenario){none, none, none, false});
    g_autoptr(GPtrArray) unlocks = lb_unlocks(future);
    lb_array_keep(unlocks, is_surely_locked, site);
    lb_json_set_flag(view, "has_unlocks", unlocks->len);
    lb_view_set_list(site, view, &unlock_list, "What a lane with one more feature would run",
                     unlocks, MOST_UNLOCKS);
}

/* What is required always shows. */
static GPtrArray *cut_tail(GPtrArray *features)
{
    guint shown = MIN(features->len, MOST_FEATURES);
    while (shown < features->len && ((LbFeature *)features->pdata[shown])->required)
        shown++;
    GPtrArray *tail = g_ptr_array_new();
    for (guint i = shown; i < features->len; i++)
        g_ptr_array_add(tail, features->pdata[i]);
    g_ptr_array_set_size(features, (gint)shown);
    return tail;
}

json_t *lb_coverage_view(const LbSite *site)
{
    json_t *view = json_pack("{s:o, s:o}", "lane_names", lb_strings_json(site->audit->lanes),
                             "not_checked", lb_unchecked_json(site->audit));
    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    g_autoptr(GPtrArray) other = g_ptr_array_new();
    LB_EACH (LbFeature, feature, site->features)
        if (!feature->echo)
            g_ptr_array_add(lb_feature_is_wanted(feature) ? needed : other, feature);
    g_ptr_array_sort(needed, compare_features);
    g_autoptr(GPtrArray) tail = cut_tail(needed);
    add_unlocks(site, view);
    set_table(site, view, "needed", needed);
    set_table(site, view, "tail", tail);
    set_table(site, view, "other", other);
    lb_view_set_list(site, view, &lb_finding_list, "All findings", site->audit->findings,
                     MOST_FINDINGS);
    lb_json_set_int(view, "finding_count", site->audit->findings->len);
    lb_json_set_flag(view, "has_unchecked", site->audit->unchecked->len > 0);
    lb_json_set_int(view, "never_ran", site->audit->never_ran->len);
    lb_json_set_text(view, "test_count", lb_count(site->window->tests->len, "test").text);
    lb_view_set_href(site, view, "matrix", "show", "nowhere");
    return view;
}
