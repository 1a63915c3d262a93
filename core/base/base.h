/* What every folder uses: errors, notices and the containers. */
#pragma once

#include "core/base/containers.h"

#include <litboard/litboard.h>
#include <stdint.h>
#include <string.h>

/* Sets `error` and returns false. */
bool lb_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct {
    LbListener listener;
    void *data;
    unsigned errors;
    GArray *held;
} LbNotifier;

void lb_notify(LbNotifier *notifier, LbNotice level, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Notices wait between these two, so that a listener that blocks holds no lock on the database. */
void lb_notifier_hold(LbNotifier *notifier);
void lb_notifier_release(LbNotifier *notifier);

/* Equality where either side may be NULL. */
static inline bool lb_same(const char *a, const char *b)
{
    return a && b ? *a == *b && strcmp(a, b) == 0 : a == b;
}

static inline bool lb_filled(const char *text)
{
    return text && *text;
}
