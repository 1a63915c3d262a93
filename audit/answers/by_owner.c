#include "audit/answers/by_owner.h"

/* Of an array of test ids, or of structs that begin with one. */
static void keep_tests(GArray *items, const bool *owned)
{
    size_t size = g_array_get_element_size(items);
    guint kept = 0;
    for (size_t i = 0; i < items->len; i++) {
        uint32_t test;
        memcpy(&test, items->data + i * size, sizeof test);
        if (owned[test])
            memmove(items->data + kept++ * size, items->data + i * size, size);
    }
    g_array_set_size(items, kept);
}

void lb_window_keep_owned(LbWindow *window, const bool *owned)
{
    keep_tests(window->tests, owned);
}

void lb_events_keep_owned(LbEvents *events, const bool *owned)
{
    LB_EACH (LbLaneEvents, lane, events->lanes)
        if (lane->events)
            keep_tests(lane->events, owned);
}
