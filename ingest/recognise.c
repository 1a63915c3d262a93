#include "ingest/recognise.h"

#include "core/model/unread.h"
#include "ingest/io/bounds.h"
#include "ingest/io/decode.h"
#include "ingest/io/file_name.h"
#include "ingest/results/json_formats.h"
#include "ingest/results/xml.h"
#include "ingest/text_formats.h"
#include "ingest/unread/watch.h"

typedef enum { TEXT, XML, JSON } Syntax;

static bool is_binary(const char *head, size_t size)
{
    /* A log that was rotated while it was written starts with NULs. */
    size_t start = 0, controls = 0;
    while (start < size && !head[start])
        start++;
    for (size_t i = start; i < size; i++)
        controls += (unsigned char)head[i] < '\t' || (head[i] > '\r' && head[i] < 0x1b);
    return start == size ||
           (controls * 16 > size - start && !memmem(head, size, "-- Testing: ", 12));
}

/* For a file that failed before it showed its format: would its loss hide results? */
static bool promises_results(const char *path, const char *head, size_t size)
{
    static GRegex *telling;
    enum { TOO_SHORT_TO_TELL = 100 };
    if (lb_path_is_archive(path) || (lb_path_is_structured(path) && size < TOO_SHORT_TO_TELL))
        return true;
    if (lb_path_suggests_results(path) && (lb_path_is_structured(path) || !size))
        return true;
    return g_regex_match(lb_regex(&telling,
                                  "<testsuite|<Testing>|<Catch|-- Testing: "
                                  "|\"(__version__|tests|testsuites|results|test-results)\"\\s*:"),
                         head, 0, NULL);
}

static bool read_content(LbReading *reading, LbStream *decoded, Syntax syntax, GError **error)
{
    g_autoptr(LbStream) text = lb_stream_make_visible(decoded, syntax == JSON ? "\\\\" : "\\");
    if (lb_path_is_feature_list(reading->source->path)) {
        g_autofree char *all = lb_stream_read_all(text, LB_LARGEST_SMALL_FILE, error);
        return all && lb_read_device_text(reading, all, error);
    }
    if (syntax == TEXT)
        return lb_read_text(reading, text, error);
    bool read =
        syntax == XML ? lb_read_xml(reading, text, error) : lb_read_json(reading, text, error);
    if (text->repairs && reading->source->format)
        lb_source_warn(reading->source,
                       "repaired %s that the format forbids, by writing each as text",
                       lb_count((int64_t)text->repairs, "character").text);
    return read;
}

static Syntax syntax_of(const char *head)
{
    static GRegex *markup, *object, *log;
    /* Whatever a build printed first, a line that is lit's header makes it a log. */
    if (g_regex_match(
            lb_regex(&log, "(?m)\\A(?!\\s*<(\\?xml|testsuite|Site))[\\s\\S]*^-- Testing: \\d"),
            head, 0, NULL))
        return TEXT;
    if (g_regex_match(lb_regex(&markup, "^\\s*<(\\?|!|[\\w:.-]*(\\s|/|>(?![\\[:])|$))"), head, 0,
                      NULL))
        return XML;
    return g_regex_match(lb_regex(&object, "^\\s*\\{\\s*([\"}]|$)"), head, 0, NULL) ? JSON : TEXT;
}

static void break_reading(LbReading *reading, const char *problem)
{
    g_ptr_array_set_size(reading->by_device, 0);
    g_ptr_array_set_size(reading->beside, 0);
    lb_source_break(reading->source, problem);
}

/* Such as a server's error message, saved as results.json. */
static bool belies_its_name(const LbSource *source, Syntax syntax)
{
    return syntax == TEXT && lb_source_is_passed_over(source) &&
           !lb_facts_have_unread(source->facts) && lb_path_suggests_results(source->path) &&
           lb_path_is_structured(source->path);
}

void lb_recognise(LbReading *reading, LbStream *bytes, size_t size, bool named, LbImport *import)
{
    LbSource *source = reading->source;
    g_autoptr(LbStream) decoded = lb_stream_decode(bytes);
    size_t head_size;
    const char *peeked = lb_stream_peek(decoded, LB_HEAD_SIZE, &head_size);
    head_size = MIN(head_size, LB_HEAD_SIZE);
    g_autofree char *head = g_strndup(peeked, head_size);
    if (lb_import_recognises(head)) {
        lb_import_read(import, decoded, source->path);
        return;
    }
    bool is_devices = lb_path_is_feature_list(source->path);
    bool blank = strspn(head, " \t\r\n") == head_size && head_size < LB_HEAD_SIZE;
    Syntax syntax = syntax_of(head);

    g_autoptr(GError) error = NULL;
    g_autoptr(LbWatch) watch = lb_watch_new(source, head);
    g_autoptr(LbStream) watched = lb_watch_stream(watch, decoded);
    reading->watch = watch;
    if (blank && !is_devices)
        lb_fail(&error, "the file is empty");
    else if (lb_check_file_size(size, &error) && (blank || !is_binary(peeked, head_size)))
        read_content(reading, watched, syntax, &error);
    /* A reader may have taken it for a damaged file of its own, and OpenCL-CTS has no mark but a
     * table of outcomes. */
    if (lb_watch_knows_format(watch) && (error || source->format == LB_FORMAT_OPENCL_CTS)) {
        g_clear_error(&error);
        lb_source_forget(source);
    }
    /* That reads the rest of the file. */
    if (!is_devices && lb_check_file_size(size, NULL))
        lb_watch_finish(watch, watched, reading->by_device);
    reading->watch = NULL;

    const GError *failure = decoded->error ? decoded->error : error;
    if (!failure) {
        if (!named && belies_its_name(source, syntax))
            lb_source_break(source, "not a result file in any format that litboard reads");
        return;
    }
    bool may_hide_results =
        source->format || promises_results(source->path, head, blank ? 0 : head_size) ||
        (decoded->error && (named || head_size || lb_path_is_structured(source->path))) ||
        (named && blank);
    if (is_devices)
        source->format = LB_FORMAT_UNKNOWN;
    if (may_hide_results && !is_devices)
        break_reading(reading, failure->message);
    else
        lb_source_warn(source, "%s", failure->message);
}
