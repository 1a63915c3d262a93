#include "core/base/base.h"

#include "core/base/visible.h"

G_DEFINE_QUARK(litboard - error, lb_error)

bool lb_fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = lb_text_line(message);
    g_set_error_literal(error, LB_ERROR, LB_ERROR_FAILED, line);
    return false;
}

typedef struct {
    LbNotice level;
    char *line;
} Held;

void lb_notify(LbNotifier *notifier, LbNotice level, const char *format, ...)
{
    notifier->errors += level == LB_NOTICE_ERROR;
    if (!notifier->listener)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = lb_text_line(message);
    if (notifier->held)
        g_array_append_vals(notifier->held, &(Held){level, g_steal_pointer(&line)}, 1);
    else
        notifier->listener(level, line, notifier->data);
}

void lb_notifier_hold(LbNotifier *notifier)
{
    if (!notifier->held)
        notifier->held = g_array_new(false, false, sizeof(Held));
}

void lb_notifier_release(LbNotifier *notifier)
{
    g_autoptr(GArray) all = g_steal_pointer(&notifier->held);
    for (guint i = 0; all && i < all->len; i++) {
        g_autofree char *line = g_array_index(all, Held, i).line;
        notifier->listener(g_array_index(all, Held, i).level, line, notifier->data);
    }
}
