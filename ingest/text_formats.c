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

static bool check_devices(const LbSource *source, GError **error)
{
    LB_EACH_STRING (key, lb_device_facts) {
        if (lb_json_count(source->facts, key) > LB_MOST_LISTED_DEVICES)
            return lb_fail(error, "more devices than the limit of %d", LB_MOST_LISTED_DEVICES);
        LB_EACH_JSON (device, json_object_get(source->facts, key))
            if (lb_json_count(device, "features") > LB_MOST_FEATURES)
                return lb_fail(error, "a device has more features than the limit of %s",
                               lb_number(LB_MOST_FEATURES).text);
    }
    return true;
}

static bool read_by_table(LbReading *reading, LbTextPlace place, const char *head, LbStream *text,
                          GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if ((formats[i]->place & place) && !formats[i]->read(reading, head, text, error))
            return false;
        if (reading->source->format || lb_source_is_broken(reading->source))
            break;
    }
    return check_devices(reading->source, error);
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
