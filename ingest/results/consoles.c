#include "ingest/results/consoles.h"

#include "ingest/io/file_name.h"
#include "ingest/results/console_format.h"
#include "ingest/unread/watch.h"

extern const LbConsoleFormat lb_ctest_log_format, lb_gtest_log_format, lb_catch2_log_format,
    lb_tap_format, lb_deqp_qpa_format, lb_deqp_log_format;

/* The first to own a line has it, so one that runs others comes before them. */
static const LbConsoleFormat *const formats[] = {
    &lb_ctest_log_format, &lb_deqp_qpa_format,   &lb_deqp_log_format,
    &lb_gtest_log_format, &lb_catch2_log_format, &lb_tap_format,
};

typedef struct {
    LbReading reading;
    void *state;
} Runner;

struct LbConsoles {
    LbReading *file;
    Runner runners[G_N_ELEMENTS(formats)];
    size_t count;
};

LbConsoles *lb_consoles_new(LbReading *reading)
{
    LbConsoles *consoles = g_new0(LbConsoles, 1);
    consoles->file = reading;
    if (reading->beside && !lb_path_is_prose_or_code(reading->source->path))
        consoles->count = G_N_ELEMENTS(formats);
    for (size_t i = 0; i < consoles->count; i++)
        consoles->runners[i] =
            (Runner){{.config = reading->config, .source = lb_source_new(reading->source->path)},
                     g_malloc0(formats[i]->state_size)};
    return consoles;
}

static LbLineOwner read_line(LbConsoles *consoles, const char *line, bool terminated)
{
    LbWatch *watch = consoles->file->watch;
    LbLineOwner owner = LB_LINE_NOT_MINE;
    for (size_t i = 0; i < consoles->count && !owner && !lb_watch_is_wrapped(watch); i++) {
        Runner *runner = &consoles->runners[i];
        owner = formats[i]->read(&runner->reading, runner->state, line, terminated);
    }
    if (owner == LB_LINE_FAILS)
        lb_watch_failed_test(watch);
    if (!owner)
        lb_watch_line(watch, line);
    return owner;
}

bool lb_consoles_read(LbConsoles *consoles, const char *line, bool terminated)
{
    /* What a terminal drew over was said all the same. */
    for (const char *end; (end = strchr(line, '\r')); line = end + 1) {
        g_autofree char *drawn = g_strchomp(g_strndup(line, (size_t)(end - line)));
        read_line(consoles, drawn, true);
    }
    return read_line(consoles, line, terminated) == LB_LINE_WRAPS;
}

/* `whole` may hold a listing of devices already. */
static void move_results(LbSource *whole, LbSource *part)
{
    whole->format = part->format;
    json_object_update(whole->facts, part->facts);
    for (size_t i = 0; i < part->claims->len; i++) {
        lb_source_add(whole, *lb_source_claim(part, i));
        lb_source_claim(part, i)->log = NULL;
    }
    LB_EACH (const char, warning, part->warnings)
        lb_source_warn(whole, "%s", warning);
}

void lb_consoles_finish(LbConsoles *consoles)
{
    LbReading *file = consoles->file;
    for (size_t i = 0; i < consoles->count; i++) {
        Runner *runner = &consoles->runners[i];
        formats[i]->finish(&runner->reading, runner->state);
        g_free(runner->state);
        g_autoptr(LbSource) part = runner->reading.source;
        if (!part->claims->len && !json_object_size(part->facts))
            continue;
        part->format = formats[i]->format;
        if (lb_source_is_results(file->source))
            g_ptr_array_add(file->beside, g_steal_pointer(&part));
        else
            move_results(file->source, part);
    }
    g_free(consoles);
}
