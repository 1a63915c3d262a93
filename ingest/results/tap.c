/* TAP and KTAP in a log, bare or under prove. */
#include "ingest/results/console_format.h"
#include "ingest/results/tap_stream.h"

typedef struct {
    LbTapStream *stream;
    GHashTable *names;
    bool under_prove;
} Tap;

static void end_stream(Tap *tap)
{
    g_clear_pointer(&tap->stream, lb_tap_stream_finish);
    tap->under_prove = false;
}

static void start_stream(LbReading *reading, Tap *tap, const char *script)
{
    end_stream(tap);
    if (!tap->names)
        tap->names = lb_table_new(NULL);
    tap->stream = lb_tap_stream_new(reading, script, tap->names);
    tap->under_prove = script != NULL;
}

/* Without -v, prove's word on each script is all there is. */
static LbLineOwner read_verdict(Tap *tap, const char *text)
{
    static GRegex *failed;
    const char *skipped = lb_text_after(text, "skipped: ");
    LbStatus status = skipped ? LB_UNSUPPORTED : LB_PASS;
    if (g_regex_match(lb_regex(&failed, "^(?:Dubious, test returned |Failed \\d+/\\d+ subtests|No "
                                        "subtests run|All \\d+ subtests passed)"),
                      text, 0, NULL))
        status = LB_FAIL;
    else if (!skipped && !lb_same(text, "ok") &&
             !(lb_text_after(text, "ok  ") && strchr(text, 's')))
        return LB_LINE_NOT_MINE;
    lb_tap_stream_judge(tap->stream, status, skipped ? skipped : text);
    end_stream(tap);
    return status == LB_FAIL ? LB_LINE_FAILS : LB_LINE_MINE;
}

static LbLineOwner read_line(LbReading *reading, void *state, const char *text, bool terminated)
{
    static GRegex *script;
    Tap *tap = state;
    g_auto(GStrv) heading =
        strstr(text, ".t ..")
            ? lb_regex_groups(lb_regex(&script, "^(\\S{1,400}\\.t) \\.\\.+(?: (.*))?$"), text)
            : NULL;
    if (heading) {
        start_stream(reading, tap, heading[1]);
        return read_verdict(tap, heading[2]) == LB_LINE_FAILS ? LB_LINE_FAILS : LB_LINE_MINE;
    }
    LbLineOwner owner = tap->under_prove ? read_verdict(tap, text) : LB_LINE_NOT_MINE;
    if (owner)
        return owner;
    g_auto(LbTapLine) line = lb_tap_line_parse(text);
    /* A file may lack its last line end; elsewhere, a name or a directive may have been cut. */
    if (!terminated && (line.kind == LB_TAP_RESULT || line.kind == LB_TAP_SUBTEST) &&
        !(tap->stream && lb_tap_stream_is_last(tap->stream, &line)))
        return LB_LINE_NOT_MINE;
    bool opens = line.kind == LB_TAP_VERSION || line.kind == LB_TAP_PLAN ||
                 line.kind == LB_TAP_SUBTEST || (line.kind == LB_TAP_RESULT && line.number > 0);
    if (tap->stream ? lb_tap_stream_ends_before(tap->stream, &line) : opens)
        start_stream(reading, tap, NULL);
    if (!tap->stream || !lb_tap_stream_read(tap->stream, &line, text))
        return LB_LINE_NOT_MINE;
    return line.kind == LB_TAP_RESULT && lb_status_failed(line.status) ? LB_LINE_FAILS
                                                                       : LB_LINE_MINE;
}

static void finish(LbReading *reading, void *state)
{
    Tap *tap = state;
    if (tap->under_prove)
        lb_source_doubt(reading->source, "prove's log ends inside a script");
    end_stream(tap);
    g_clear_pointer(&tap->names, g_hash_table_unref);
}

const LbConsoleFormat lb_tap_format = {LB_FORMAT_TAP, sizeof(Tap), read_line, finish};
