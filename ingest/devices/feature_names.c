#include "ingest/devices/feature_names.h"

#include "core/model/device.h"
#include "core/model/device_merge.h"

static const char suites_heading[] = "-- Test Suites --";

/* lit may print a name that no expression could use, which is no fault of the user's. */
static bool read_names(LbDevice *device, char *line, bool is_lits, GError **error)
{
    static GRegex *name;
    *strchrnul(line, '#') = '\0';
    /* "Available features:" or "opencl:cpu: " may stand before the names. */
    const char *label_end =
        g_str_has_suffix(g_strchomp(line), ":") ? strrchr(line, ':') : g_strrstr(line, ": ");
    g_auto(GStrv) words = lb_text_split(label_end ? label_end + 1 : line, " \t\r,;'\"[]{}");
    LB_EACH_STRING (word, words) {
        bool is_name = g_regex_match(lb_regex(&name, "^[-+=.\\w]+$"), word, 0, NULL);
        if (!is_name && !is_lits)
            return lb_fail(error, "'%.60s' is not a feature's name; start a comment with #", word);
        if (is_name && !lb_same(word, "-"))
            lb_device_add_features(device, "", word);
    }
    return true;
}

/* A line that starts with a selector, as in lit's table of features, is a device of its own. */
static LbDevice *device_for_line(GPtrArray *devices, const char *line)
{
    static GRegex *label;
    g_auto(GStrv) groups = lb_regex_groups(lb_regex(&label, "^\\s*(\\w+:[\\w*-]+):(\\s|$)"), line);
    if (groups)
        g_ptr_array_add(devices, lb_device_new(groups[1]));
    return devices->pdata[devices->len - 1];
}

/* Above lit's list of suites, a line of several words was printed by one of its configs. */
static bool is_chatter(char *line, LbSource *source)
{
    *strchrnul(line, '#') = '\0';
    if (!strpbrk(g_strstrip(line), " \t"))
        return false;
    lb_source_warn(source, "above lit's list of suites, only a line of one name is read");
    return true;
}

bool lb_read_feature_names(LbReading *reading, const char *text, GError **error)
{
    LbSource *source = reading->source;
    g_autoptr(GPtrArray) devices = lb_devices_new();
    LbDevice *common = lb_device_new(NULL);
    g_ptr_array_add(devices, common);
    g_autofree char *copy = lb_text_as_typed(text);
    int number = 1;
    char *cursor = copy;
    const char *heading = strstr(copy, suites_heading);
    bool in_suites = false;
    g_autoptr(LbStrings) suites_lists = lb_strings_new();
    source->format = LB_FORMAT_FEATURES;
    for (char *line; (line = lb_text_next_line(&cursor)); number++) {
        /* lit indents all that follows a heading. */
        in_suites = lb_text_after(line, suites_heading) ||
                    (in_suites && (*line == ' ' || !*line || lb_text_after(line, "-- ")));
        bool is_above = heading && cursor <= heading;
        if ((in_suites && !lb_text_after(line + strspn(line, " "), "Available Features")) ||
            (is_above && is_chatter(line, source)))
            continue;
        lb_strings_add_once(suites_lists, in_suites ? line : NULL);
        if (!read_names(device_for_line(devices, line), line, in_suites || is_above, error)) {
            g_prefix_error(error, "line %d: ", number);
            return false;
        }
    }
    LB_EACH (LbDevice, device, devices) {
        if ((device == common && devices->len > 1) || !g_hash_table_size(device->features))
            continue;
        lb_device_absorb(device, common);
        device->complete = true;
        json_array_append_new(lb_json_list(source->facts, "features"), lb_device_to_json(device));
    }
    if (suites_lists->len > 1)
        lb_source_warn(source,
                       "its suites have different features, and the lane is given them all");
    if (!json_object_size(source->facts))
        lb_source_warn(source, "it lists no feature, so the lane's features stay unknown");
    return true;
}
