/* dEQP's .qpa file: lines that start with "#", around an XML document for each case. A case that
 * crashed leaves its document open, so the few elements that matter are found by line. */
#include "core/model/device.h"
#include "ingest/devices/listing.h"
#include "ingest/results/deqp.h"

typedef struct {
    LbDeqpSession session;
    LbOutput *element; /* what the text of the open element goes to, or NULL */
} Qpa;

static void append_unescaped(LbOutput *output, const char *text, const char *end)
{
    static const struct {
        const char *entity, *character;
    } entities[] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&apos;", "'"}, {"&quot;", "\""}};
    while (text < end) {
        const char *next = memchr(text + 1, '&', (size_t)(end - text - 1));
        next = next ? next : end;
        for (size_t i = 0; i < G_N_ELEMENTS(entities); i++) {
            if (!lb_text_after(text, entities[i].entity))
                continue;
            lb_output_append(output, entities[i].character, 1);
            text += strlen(entities[i].entity);
            break;
        }
        lb_output_append(output, text, (size_t)(next - text));
        text = next;
    }
}

/* Returns where the element's text starts, or NULL if it is of no interest. */
static const char *open_element(Qpa *qpa, const char *tag)
{
    LbDeqpSession *session = &qpa->session;
    const char *end = strchr(tag, '>');
    const char *code = lb_text_after(tag, "<Result StatusCode=\"");
    if (*tag != '<' || !end)
        return NULL;
    if (code) {
        g_free(session->code);
        session->code = g_strndup(code, strcspn(code, "\""));
        lb_output_clear(&session->message);
        qpa->element = &session->message;
    } else if (lb_text_after(tag, "<Text>") || lb_text_after(tag, "<InfoLog>")) {
        qpa->element = &session->output;
    } else if (lb_text_after(tag, "<Number Name=\"TestDuration\"")) {
        session->seconds = g_ascii_strtod(end + 1, NULL) / G_USEC_PER_SEC;
    }
    if (end[-1] == '/')
        qpa->element = NULL;
    return qpa->element ? end + 1 : NULL;
}

static void read_markup(Qpa *qpa, const char *line)
{
    const char *text = qpa->element ? line : open_element(qpa, line + strspn(line, " \t"));
    if (!text)
        return;
    const char *end = strchrnul(text, '<');
    append_unescaped(qpa->element, text, end);
    if (!*end || qpa->element == &qpa->session.output)
        lb_output_append(qpa->element, "\n", 1);
    if (*end)
        qpa->element = NULL;
}

static void name_device(LbReading *reading, const char *quoted)
{
    g_autofree char *name = g_strdelimit(g_strdup(quoted), "\"", ' ');
    g_autoptr(LbDevice) device = lb_device_new(NULL);
    lb_listing_set(&device->name, name);
    if (device->name && !json_object_get(reading->source->facts, "targeted"))
        json_array_append_new(lb_json_list(reading->source->facts, "targeted"),
                              lb_device_to_json(device));
}

static LbLineOwner read_directive(LbReading *reading, Qpa *qpa, const char *line, bool terminated)
{
    LbDeqpSession *session = &qpa->session;
    const char *value;
    qpa->element = NULL;
    if (lb_same(line, "#beginSession")) {
        if (session->cases)
            lb_deqp_stop(reading, session);
    } else if (lb_same(line, "#endSession")) {
        session->is_open = false;
        lb_deqp_stop(reading, session);
        return LB_LINE_MINE;
    } else if (lb_same(line, "#endTestCaseResult")) {
        if (session->name && !session->code)
            session->code = g_strdup("no result");
        return lb_deqp_end_case(reading, session);
    } else if (terminated && (value = lb_text_after(line, "#beginTestCaseResult "))) {
        lb_deqp_begin_case(reading, session, value);
    } else if (terminated && session->name &&
               (value = lb_text_after(line, "#terminateTestCaseResult "))) {
        lb_text_set(&session->code, lb_deqp_is_code(value) ? value : "Crash");
        lb_output_clear(&session->message);
        return lb_deqp_end_case(reading, session);
    } else if (terminated && (value = lb_text_after(line, "#sessionInfo deviceName "))) {
        name_device(reading, value);
    }
    session->is_open = true;
    return LB_LINE_MINE;
}

static bool is_directive(const char *line)
{
    static GRegex *directive;
    return *line == '#' &&
           g_regex_match(lb_regex(&directive, "^#(sessionInfo \\w+ |(begin|end)Session$|"
                                              "(begin|end|terminate)TestCaseResult\\b)"),
                         line, 0, NULL);
}

static LbLineOwner read_line(LbReading *reading, void *state, const char *line, bool terminated)
{
    Qpa *qpa = state;
    if (is_directive(line) && (qpa->session.is_open || !lb_deqp_is_batch(reading)))
        return read_directive(reading, qpa, line, terminated);
    if (!qpa->session.name)
        return LB_LINE_NOT_MINE;
    read_markup(qpa, line);
    return LB_LINE_MINE;
}

static void finish(LbReading *reading, void *state)
{
    lb_deqp_stop(reading, &((Qpa *)state)->session);
}

const LbConsoleFormat lb_deqp_qpa_format = {LB_FORMAT_DEQP_QPA, sizeof(Qpa), read_line, finish};
