#include "audit/fleet/failure.h"

#include "core/cause/cause.h"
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

bool lb_failure_has_cause(const LbHistory *history, const LbRun *run, uint32_t test,
                          LbStatus status, const char *signature)
{
    if (lb_failure_signature(history, run, test, status) == signature)
        return true;
    g_autofree char *log =
        status == LB_XPASS ? NULL
                           : lb_store_blob(history->store, lb_store_log(history->store, run, test));
    if (!log)
        return false;
    g_autofree char *line = lb_cause_line(log, history->config);
    g_autofree char *reread = lb_error_signature(line);
    return lb_same(reread, signature);
}
