/* What a dEQP program prints: each case's name, then its status and message, and at last totals. */
#include "ingest/results/deqp.h"

typedef struct {
    LbDeqpSession session;
    bool in_totals;
    int64_t printed; /* the cases of the session whose totals these are */
} Console;

/* "  Fail (the message)". A message of several lines keeps its first. */
static bool read_status(LbDeqpSession *session, const char *line, bool terminated)
{
    const char *start = line + strspn(line, " \t");
    const char *bracket = strstr(start, " (");
    g_autofree char *word = bracket ? g_strndup(start, (size_t)(bracket - start)) : NULL;
    bool is_closed = g_str_has_suffix(line, ")");
    if (!word || !lb_deqp_is_code(word) || (!terminated && !is_closed))
        return false;
    session->code = g_steal_pointer(&word);
    lb_output_append(&session->message, bracket + 2, strlen(bracket + 2) - is_closed);
    return true;
}

static bool read_total(LbReading *reading, Console *console, const char *line)
{
    static GRegex *total;
    g_auto(GStrv) groups =
        lb_regex_groups(lb_regex(&total, "^\\s*[\\w ]+: +\\d+/(\\d+) \\("), line);
    if (groups && lb_count_parse(groups[1]) != console->printed)
        lb_source_doubt(reading->source, "dEQP counts %s, and its log names %s",
                        lb_count(lb_count_parse(groups[1]), "case").text,
                        lb_number(console->printed).text);
    return groups;
}

static LbLineOwner read_line(LbReading *reading, void *state, const char *line, bool terminated)
{
    Console *console = state;
    LbDeqpSession *session = &console->session;
    const char *name = lb_text_after(line, "Test case '");
    bool opens = lb_text_after(line, "dEQP Core ") && strstr(line, " starting..");
    bool names = name && strlen(name) > strlen("'..") && g_str_has_suffix(name, "'..");
    if ((opens || names) && !session->is_open && lb_deqp_is_batch(reading))
        return LB_LINE_NOT_MINE;
    if (opens) {
        lb_deqp_stop(reading, session);
        session->is_open = true;
    } else if (names) {
        g_autofree char *path = g_strndup(name, strlen(name) - strlen("'.."));
        lb_deqp_begin_case(reading, session, path);
    } else if (session->is_open && lb_same(line, "Test run totals:")) {
        console->in_totals = true;
        console->printed = session->cases;
        session->is_open = false;
        lb_deqp_stop(reading, session);
    } else if (session->name) {
        if (read_status(session, line, terminated))
            return lb_deqp_end_case(reading, session);
        lb_output_append_line(&session->output, line);
    } else if (console->in_totals && lb_text_after(line, "Test run was ABORTED")) {
        lb_source_doubt(reading->source, "dEQP aborted its run");
    } else {
        console->in_totals = console->in_totals && (!*line || read_total(reading, console, line));
        return console->in_totals ? LB_LINE_MINE : LB_LINE_NOT_MINE;
    }
    return LB_LINE_MINE;
}

static void finish(LbReading *reading, void *state)
{
    lb_deqp_stop(reading, &((Console *)state)->session);
}

const LbConsoleFormat lb_deqp_log_format = {LB_FORMAT_DEQP_LOG, sizeof(Console), read_line, finish};
