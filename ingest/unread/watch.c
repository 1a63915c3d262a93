#include "ingest/unread/watch.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "ingest/io/file_name.h"
#include "ingest/unread/lines.h"
#include "ingest/unread/records.h"
#include "ingest/unread/signatures.h"
#include "ingest/unread/stops.h"

struct LbWatch {
    LbSource *source;
    const char *format;
    /* Either or neither. */
    LbForeignRecords *records;
    LbForeignLines *lines;
    LbStops stops;
};

LbWatch *lb_watch_new(LbSource *source, const char *head)
{
    static GRegex *document, *page;
    LbWatch *watch = g_new0(LbWatch, 1);
    watch->source = source;
    if (lb_path_is_prose_or_code(source->path) ||
        g_regex_match(lb_regex(&page, "(?i)^\\s*<(!DOCTYPE )?html"), head, 0, NULL))
        return watch;
    watch->format = lb_document_format(head);
    if (watch->format ||
        g_regex_match(
            lb_regex(&document,
                     "^\\s*(<[?!A-Za-z]|(\\[\\s*)?\\{\\s*\")(?![\\s\\S]*\\n-- Testing: )"),
            head, 0, NULL))
        watch->records =
            lb_foreign_records_new(watch->format, head[strspn(head, " \t\r\n")] == '<');
    else
        watch->lines = lb_foreign_lines_new();
    return watch;
}

void lb_watch_free(LbWatch *watch)
{
    g_clear_pointer(&watch->records, lb_foreign_records_free);
    g_clear_pointer(&watch->lines, lb_foreign_lines_free);
    lb_stops_clear(&watch->stops);
    g_free(watch);
}

static bool produce_watched(LbStream *stream, GString *out)
{
    const LbWatch *watch = stream->state;
    size_t size;
    const char *bytes = lb_stream_peek(stream->below, 1, &size);
    if (watch->records && (watch->format || !watch->source->format))
        lb_foreign_records_read(watch->records, bytes, size);
    g_string_append_len(out, bytes, (gssize)size);
    lb_stream_skip(stream->below, size);
    return size;
}

LbStream *lb_watch_stream(LbWatch *watch, LbStream *decoded)
{
    return lb_stream_new(produce_watched, decoded, watch, NULL);
}

static void read_line(LbWatch *watch, const char *line)
{
    enum { LONGEST_LINE = 1000 };
    /* Most lines of lit's own log are its results. */
    if (!*line || (g_ascii_isupper(*line) && strstr(line, " :: ")))
        return;
    g_autofree char *start =
        strnlen(line, LONGEST_LINE) < LONGEST_LINE ? NULL : lb_text_shorten(line, LONGEST_LINE);
    LbLineKind kind = lb_foreign_lines_read(watch->lines, start ? start : line);
    if (kind == LB_LINE_FAILURE)
        lb_stops_note_failed_test(&watch->stops);
    else if (kind == LB_LINE_OTHER)
        lb_stops_read(&watch->stops, start ? start : line);
}

void lb_watch_line(LbWatch *watch, const char *line)
{
    if (watch && watch->lines)
        read_line(watch, line);
}

void lb_watch_failed_test(LbWatch *watch)
{
    if (watch)
        lb_stops_note_failed_test(&watch->stops);
}

bool lb_watch_is_wrapped(const LbWatch *watch)
{
    return watch && watch->lines && lb_foreign_lines_are_wrapped(watch->lines);
}

bool lb_watch_knows_format(const LbWatch *watch)
{
    return watch->format != NULL;
}

static void keep(LbWatch *watch, LbSource *source)
{
    if (watch->records && !source->format)
        lb_foreign_records_keep(watch->records, source->facts);
    if (watch->lines)
        lb_foreign_lines_keep(watch->lines, lb_source_is_results(source), source->facts);
    const char *problem = lb_stops_problem(&watch->stops);
    if (!problem || lb_json_text(source->facts, "problem"))
        return;
    lb_source_doubt(source, "%s", problem);
    /* What never started is not among the tests that lit announced, so finishing them is no cure.
     */
    json_object_del(source->facts, "announced");
}

void lb_watch_finish(LbWatch *watch, LbStream *watched, const GPtrArray *by_device)
{
    if (watch->records && !watch->source->format)
        lb_stream_drain(watched);
    keep(watch, watch->source);
    LB_EACH (LbSource, part, by_device)
        keep(watch, part);
}
