/* Most formats do not say in which order tests ran. So failures follow a hang if they say that the
 * device is gone and it is the only hang, or if nothing passes after it in order of name. */
#include "audit/answers/cascade.h"

enum { FEWEST_FOLLOWERS = 3 };

static bool says(const LbWindow *window, const LbColumn *column, uint32_t test, const char *key)
{
    const char *reason = lb_column_reason(window, column, test);
    return reason && lb_convention_finds(window->history->config, key, reason);
}

static bool is_hang(const LbWindow *window, const LbColumn *column, uint32_t test)
{
    return lb_column_status(column, test) == LB_TIMEOUT || says(window, column, test, "hang");
}

/* Of the whole run, since the window may hold only one owner's tests. */
static const char *last_to_pass(const LbWindow *window, const LbColumn *column)
{
    const char *name = NULL;
    for (uint32_t test = 1; test < window->history->test_count; test++)
        if (lb_cell_passed_cleanly(column->cells[test]) &&
            g_strcmp0(lb_history_name(window->history, test), name) > 0)
            name = lb_history_name(window->history, test);
    return name;
}

static bool follow_by_name(LbCascade *cascade, const LbWindow *window, const LbColumn *column,
                           const GArray *fresh)
{
    const char *passed = last_to_pass(window, column);
    LB_EACH_TEST (test, fresh) {
        if (cascade->hang)
            g_hash_table_add(cascade->followers, GUINT_TO_POINTER(test));
        else if (passed && strcmp(lb_history_name(window->history, test), passed) > 0 &&
                 is_hang(window, column, test))
            cascade->hang = test;
    }
    return g_hash_table_size(cascade->followers) >= FEWEST_FOLLOWERS;
}

static bool follow_by_cause(LbCascade *cascade, const LbWindow *window, const LbColumn *column,
                            const GArray *fresh)
{
    size_t hangs = 0;
    g_hash_table_remove_all(cascade->followers);
    LB_EACH_TEST (test, fresh) {
        if (is_hang(window, column, test)) {
            cascade->hang = test;
            hangs++;
        } else if (says(window, column, test, "device-lost")) {
            g_hash_table_add(cascade->followers, GUINT_TO_POINTER(test));
        }
    }
    return hangs == 1 && g_hash_table_size(cascade->followers) >= FEWEST_FOLLOWERS;
}

LbCascade lb_cascade(const LbWindow *window, const LbColumn *column, const GArray *fresh)
{
    LbCascade cascade = {0, g_hash_table_new(NULL, NULL)};
    if (fresh->len > FEWEST_FOLLOWERS && (follow_by_name(&cascade, window, column, fresh) ||
                                          follow_by_cause(&cascade, window, column, fresh)))
        return cascade;
    cascade.hang = 0;
    g_hash_table_remove_all(cascade.followers);
    return cascade;
}

void lb_cascade_clear(LbCascade *cascade)
{
    g_hash_table_unref(cascade->followers);
}
