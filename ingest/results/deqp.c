#include "ingest/results/deqp.h"

/* The warnings and a waiver are conformant. */
static const struct {
    const char *code;
    LbStatus status;
} codes[] = {
    {"Pass", LB_PASS},
    {"NotSupported", LB_UNSUPPORTED},
    {"QualityWarning", LB_PASS},
    {"CompatibilityWarning", LB_PASS},
    {"CapabilityWarning", LB_PASS},
    {"Waiver", LB_XFAIL},
    {"Fail", LB_FAIL},
    {"Crash", LB_FAIL},
    {"DeviceLost", LB_FAIL},
    {"ResourceError", LB_FAIL},
    {"InternalError", LB_FAIL},
    {"Timeout", LB_TIMEOUT},
    {"Pending", LB_UNRESOLVED},
};

static LbStatus status_of(const char *code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        if (lb_same(code, codes[i].code))
            return codes[i].status;
    return LB_NO_RESULT;
}

bool lb_deqp_is_batch(const LbReading *reading)
{
    static GRegex *batch;
    return g_regex_match(lb_regex(&batch, "(^|[/.])c\\d+\\.r\\d+\\.(qpa|log)(\\.\\w+)?$"),
                         reading->source->path, 0, NULL);
}

bool lb_deqp_is_code(const char *word)
{
    return status_of(word) != LB_NO_RESULT;
}

void lb_deqp_begin_case(LbReading *reading, LbDeqpSession *session, const char *name)
{
    lb_deqp_end_case(reading, session);
    session->name = g_strdup(name);
    session->seconds = -1;
    session->is_open = true;
    session->cases++;
}

static char *reason_of(const LbDeqpSession *session)
{
    const char *message = lb_output_text(&session->message);
    if (!session->code)
        return g_strdup("dEQP ended in this case");
    if (lb_same(session->code, "Fail") || lb_same(session->code, "NotSupported"))
        return g_strdup(message);
    return g_strjoin(": ", session->code, lb_filled(message) ? message : NULL, NULL);
}

LbLineOwner lb_deqp_end_case(LbReading *reading, LbDeqpSession *session)
{
    if (!session->name)
        return LB_LINE_MINE;
    g_autofree char *reason = reason_of(session);
    LbCase test = {.name = session->name,
                   .status = session->code ? status_of(session->code) : LB_FAIL,
                   .seconds = session->seconds,
                   .reason = reason};
    /* A case that passes may log each format or stage that it skipped on the way. */
    if (test.status != LB_PASS) {
        test.output = lb_output_text(&session->output);
        test.dropped = session->output.dropped;
    }
    if (test.status)
        lb_reading_add(reading, &test);
    else
        lb_reading_add_coded(reading, test, session->code);
    g_clear_pointer(&session->name, g_free);
    g_clear_pointer(&session->code, g_free);
    lb_output_clear(&session->message);
    lb_output_clear(&session->output);
    return lb_status_failed(test.status) ? LB_LINE_FAILS : LB_LINE_MINE;
}

void lb_deqp_stop(LbReading *reading, LbDeqpSession *session)
{
    if (session->name && !session->code)
        lb_source_doubt(reading->source, "dEQP ended during %.200s", session->name);
    else if (session->is_open)
        lb_source_doubt(reading->source, "dEQP's session is cut off after %s",
                        lb_count(session->cases, "case").text);
    lb_deqp_end_case(reading, session);
    session->is_open = false;
    session->cases = 0;
}
