/* No list of build tools: a prefix is learnt from a landmark, and taken off the lines around it. */
#include "ingest/io/log_text.h"

#include "core/base/text.h"
#include "ingest/io/bounds.h"
#include "ingest/io/landmarks.h"
#include "ingest/io/line_prefix.h"

enum { MOST_PREFIXES = 16, NEIGHBOURS = 2, HELD_BYTES = 256 * 1024, CHUNK = 64 * 1024 };

typedef struct {
    char *text;
    const GRegex *ending; /* of the run under way behind this prefix */
} Prefix;

typedef struct {
    size_t start; /* past the prefix */
    bool terminated;
    char text[];
} Line;

typedef struct {
    LbStream *lines;
    GString *buffer;
    GQueue held; /* a runner's notes come before the line that shows their prefix */
    size_t held_bytes;
    GQueue prefixes; /* the latest first */
    Prefix bare;
    bool on_trial; /* the latest is only spaces, which may just centre one line */
} Cleaner;

static void free_prefix(void *prefix)
{
    g_free(((Prefix *)prefix)->text);
    g_free(prefix);
}

static void free_cleaner(void *data)
{
    Cleaner *cleaner = data;
    lb_stream_free(cleaner->lines);
    g_string_free(cleaner->buffer, true);
    g_queue_clear_full(&cleaner->held, g_free);
    g_queue_clear_full(&cleaner->prefixes, free_prefix);
    g_free(cleaner);
}

static void end_trial(Cleaner *cleaner, const Line *line)
{
    const Prefix *latest = g_queue_peek_head(&cleaner->prefixes);
    if (!cleaner->on_trial || !*line->text)
        return;
    cleaner->on_trial = false;
    if (lb_prefix_length(line->text, latest->text) >= 0)
        return;
    cleaner->bare.ending = latest->ending;
    free_prefix(g_queue_pop_head(&cleaner->prefixes));
}

static Prefix *take_prefix_off(Cleaner *cleaner, Line *line)
{
    for (const GList *link = cleaner->prefixes.head; link; link = link->next) {
        Prefix *prefix = link->data;
        gssize length = lb_prefix_length(line->text, prefix->text);
        if (length >= 0) {
            line->start = (size_t)length;
            return prefix;
        }
    }
    return &cleaner->bare;
}

/* lit and TAP quote output behind a "#", and ninja's status shares a line with what follows. */
static bool may_be_prefix(const char *text)
{
    static GRegex *other;
    return !g_regex_match(lb_regex(&other, "\\r|(?:^| )#(?: \\|)? +$|^\\[\\d+/\\d+\\] ."), text, 0,
                          NULL);
}

static bool has_neighbours(const Cleaner *cleaner, const char *prefix)
{
    const GList *link = cleaner->held.tail;
    for (int i = 0; i <= NEIGHBOURS; i++, link = link->prev)
        if (!link || lb_prefix_length(((Line *)link->data)->text, prefix) < 0)
            return false;
    return true;
}

static Prefix *learn(Cleaner *cleaner, const char *text)
{
    for (const GList *link = cleaner->held.tail; link; link = link->prev) {
        Line *line = link->data;
        gssize length = lb_prefix_length(line->text, text);
        if (length < 0 || (line->start && (size_t)length <= line->start && line->text[length]))
            break;
        line->start = (size_t)length;
    }
    Prefix *prefix = g_new0(Prefix, 1);
    prefix->text = g_strdup(text);
    g_queue_push_head(&cleaner->prefixes, prefix);
    if (cleaner->prefixes.length > MOST_PREFIXES)
        free_prefix(g_queue_pop_tail(&cleaner->prefixes));
    cleaner->on_trial = !text[strspn(text, " \t")];
    return prefix;
}

static void clean(Cleaner *cleaner, Line *line)
{
    end_trial(cleaner, line);
    Prefix *prefix = take_prefix_off(cleaner, line);
    const char *own = line->text + line->start;
    LbLandmark landmark;
    if (prefix->ending) {
        if (g_regex_match(prefix->ending, own, 0, NULL))
            prefix->ending = NULL;
        return;
    }
    if (!lb_find_landmark(own, &landmark))
        return;
    g_autofree char *before = g_strndup(line->text, line->start + landmark.offset);
    if (!*before)
        g_queue_clear_full(&cleaner->prefixes, free_prefix);
    else if (landmark.offset && may_be_prefix(before) &&
             (landmark.is_sure || has_neighbours(cleaner, before)))
        prefix = learn(cleaner, before);
    else if (landmark.offset && !landmark.is_sure)
        return;
    prefix->ending = landmark.ending;
}

static bool hold_line(Cleaner *cleaner)
{
    bool terminated;
    if (!lb_stream_read_line(cleaner->lines, cleaner->buffer, LB_LARGEST_VALUE, &terminated))
        return false;
    lb_text_strip_colour(cleaner->buffer->str);
    const char *text = cleaner->buffer->str + lb_timestamp_length(cleaner->buffer->str);
    size_t size = strlen(text) + 1;
    Line *line = g_malloc(sizeof *line + size);
    *line = (Line){.terminated = terminated};
    memcpy(line->text, text, size);
    g_queue_push_tail(&cleaner->held, line);
    cleaner->held_bytes += size;
    clean(cleaner, line);
    return true;
}

static bool produce_clean(LbStream *stream, GString *out)
{
    Cleaner *cleaner = stream->state;
    bool more = true;
    while (more && cleaner->held_bytes < HELD_BYTES + CHUNK)
        more = hold_line(cleaner);
    while (cleaner->held_bytes > (more ? HELD_BYTES : 0)) {
        g_autofree Line *line = g_queue_pop_head(&cleaner->held);
        cleaner->held_bytes -= strlen(line->text) + 1;
        g_string_append(out, line->text + line->start);
        if (line->terminated)
            g_string_append_c(out, '\n');
    }
    return more;
}

/* The state says whether CR ends the lines. Among LFs, it redraws one instead. */
static bool produce_line_feeds(LbStream *stream, GString *out)
{
    size_t size, before = out->len;
    const char *bytes = lb_stream_peek(stream->below, 2, &size);
    size -= size > 1 && bytes[size - 1] == '\r';
    g_string_append_len(out, bytes, (gssize)size);
    lb_stream_skip(stream->below, size);
    if (stream->state)
        g_string_truncate(out, before + lb_text_end_lines(out->str + before));
    return size;
}

static bool has_only_carriage_returns(LbStream *text)
{
    size_t size;
    const char *head = lb_stream_peek(text, LB_HEAD_SIZE, &size);
    size = MIN(size, LB_HEAD_SIZE);
    return size && memchr(head, '\r', size) && !memchr(head, '\n', size - 1);
}

LbStream *lb_stream_clean_log(LbStream *text)
{
    Cleaner *cleaner = g_new0(Cleaner, 1);
    cleaner->buffer = g_string_new(NULL);
    cleaner->lines = lb_stream_new(produce_line_feeds, text,
                                   GINT_TO_POINTER(has_only_carriage_returns(text)), NULL);
    return lb_stream_new(produce_clean, cleaner->lines, cleaner, free_cleaner);
}
