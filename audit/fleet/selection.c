#include "audit/fleet/selection.h"

#include "core/model/test_name.h"
#include "store/joins.h"

/* A section that was written for a case goes on to cover it while it is DISABLED_. */
static LbStrings *other_names(const LbHistory *history, const char *test, const char *lane)
{
    g_autoptr(GPtrArray) reported =
        lb_store_reported_names(history->store, lb_store_test_id(history->store, test), lane);
    LbStrings *names = lb_strings_copy(reported);
    g_autofree char *enabled = lb_name_enabled(test);
    lb_strings_add(names, enabled);
    return names;
}

bool lb_history_matches(const LbHistory *history, const char *test, const char *lane,
                        char *const *globs)
{
    if (lb_name_matches(test, globs))
        return true;
    g_autoptr(GPtrArray) names = other_names(history, test, lane);
    LB_EACH (const char, name, names)
        if (lb_name_matches(name, globs))
            return true;
    return false;
}

static void find_numbers(const LbConfig *config, const char *kind, const char *name,
                         GArray *numbers)
{
    LbNameForms forms = lb_name_forms(name);
    LB_EACH_STRING (form, forms.all)
        lb_config_find_by_test(config, kind, form, numbers);
}

static int compare_numbers(const void *a, const void *b)
{
    return LB_ORDER(*(const guint *)a, *(const guint *)b);
}

GPtrArray *lb_candidates_for_test(const LbHistory *history, const char *kind,
                                  const GPtrArray *items, const char *test, const char *lane)
{
    if (!items || !items->len)
        return NULL;
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(guint));
    g_autoptr(GPtrArray) names = test ? other_names(history, test, lane) : NULL;
    find_numbers(history->config, kind, test ? test : "", numbers);
    LB_EACH (const char, name, names)
        find_numbers(history->config, kind, name, numbers);
    g_array_sort(numbers, compare_numbers);
    GPtrArray *candidates = g_ptr_array_new();
    for (guint i = 0; i < numbers->len; i++)
        if (!i || g_array_index(numbers, guint, i) != g_array_index(numbers, guint, i - 1))
            g_ptr_array_add(candidates, items->pdata[g_array_index(numbers, guint, i)]);
    return candidates;
}
