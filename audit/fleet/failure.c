#include "audit/fleet/failure.h"

#include "core/model/signature.h"

const char *lb_reason_signature(const LbHistory *history, uint32_t reason, LbStatus status)
{
    /* It passed, so whatever it printed is no cause. */
    if (status == LB_XPASS)
        return g_intern_string(lb_status_name(status));
    const char *known = g_hash_table_lookup(history->signatures, GUINT_TO_POINTER(reason));
    if (known)
        return known;
    const char *line = lb_store_text(history->store, reason);
    g_autofree char *signature = lb_error_signature(line ? line : "");
    known = g_intern_string(signature);
    g_hash_table_insert(history->signatures, GUINT_TO_POINTER(reason), (void *)known);
    return known;
}

const char *lb_failure_signature(const LbHistory *history, const LbRun *run, uint32_t test,
                                 LbStatus status)
{
    return lb_reason_signature(history, lb_store_reason(history->store, run, test), status);
}
