#include "ingest/text_formats.h"

#include "ingest/devices/console_devices.h"
#include "ingest/devices/feature_names.h"
#include "ingest/io/bounds.h"
#include "ingest/io/file_name.h"
#include "ingest/io/log_text.h"
#include "ingest/results/deqp_runner.h"
#include "ingest/results/log.h"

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

bool lb_read_text(LbReading *reading, LbStream *text, GError **error)
{
    /* A script or a manual may quote a log behind its comment marks. */
    g_autoptr(LbStream) clean =
        lb_path_is_prose_or_code(reading->source->path) ? NULL : lb_stream_clean_log(text);
    LbStream *lines = clean ? clean : text;
    /* Any text can be a log, so formats that are known by their start come first. */
    if (!lb_read_deqp_runner(reading, lines))
        lb_read_log(reading, lines);
    return check_devices(reading->source, error);
}

bool lb_read_device_text(LbReading *reading, const char *text, GError **error)
{
    g_autoptr(LbStream) saved = lb_stream_of_bytes(text, strlen(text));
    g_autoptr(LbStream) clean = lb_stream_clean_log(saved);
    g_autofree char *all = lb_stream_read_all(clean, LB_LARGEST_SMALL_FILE, error);
    if (!all)
        return false;
    bool read = lb_read_console_devices(reading, all) || lb_read_feature_names(reading, all, error);
    return read && check_devices(reading->source, error);
}
