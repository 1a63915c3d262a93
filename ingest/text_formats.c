#include "ingest/text_formats.h"

#include "ingest/io/bounds.h"
#include "ingest/io/file_name.h"
#include "ingest/io/log_text.h"
#include "ingest/text_format.h"

extern const LbTextFormat lb_deqp_runner_format, lb_console_devices_format, lb_feature_names_format,
    lb_lit_log_format;

/* The first to claim a text has it. A new format goes first, since the last three read any text. */
static const LbTextFormat *const formats[] = {
    &lb_deqp_runner_format,
    &lb_console_devices_format,
    &lb_feature_names_format,
    &lb_lit_log_format,
};

static bool read_by_table(LbReading *reading, LbTextPlace place, const char *head, LbStream *text,
                          GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if ((formats[i]->place & place) && !formats[i]->read(reading, head, text, error))
            return false;
        if (reading->source->format || lb_source_is_broken(reading->source))
            break;
    }
    return true;
}

bool lb_read_text(LbReading *reading, LbStream *text, GError **error)
{
    /* A script or a manual may quote a log behind its comment marks. */
    g_autoptr(LbStream) clean =
        lb_path_is_prose_or_code(reading->source->path) ? NULL : lb_stream_clean_log(text);
    LbStream *lines = clean ? clean : text;
    size_t size;
    const char *start = lb_stream_peek(lines, LB_HEAD_SIZE, &size);
    g_autofree char *head = g_strndup(start, MIN(size, LB_HEAD_SIZE));
    return read_by_table(reading, LB_IN_OTHER_FILE, head, lines, error);
}

bool lb_read_device_text(LbReading *reading, const char *text, GError **error)
{
    g_autoptr(LbStream) saved = lb_stream_of_bytes(text, strlen(text));
    g_autoptr(LbStream) clean = lb_stream_clean_log(saved);
    g_autofree char *all = lb_stream_read_all(clean, LB_LARGEST_SMALL_FILE, error);
    return all && read_by_table(reading, LB_IN_FEATURE_FILE, all, clean, error);
}
