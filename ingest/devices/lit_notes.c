#include "ingest/devices/lit_notes.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/selector.h"
#include "core/model/status.h"
#include "ingest/devices/aspects.h"
#include "ingest/io/bounds.h"
#include "ingest/io/numbers.h"

/* From the least telling to the most; the best that a log has is used. */
enum { TARGETED, DESCRIBED, PRINTED, SETS };

struct LbLitNotes {
    const LbConfig *config;
    json_t *facts;
    GPtrArray *devices[SETS];
    char *global_features, *backend;
    bool in_device_table;
};

LbLitNotes *lb_lit_notes_new(const LbConfig *config)
{
    LbLitNotes *notes = g_new0(LbLitNotes, 1);
    notes->config = config;
    notes->facts = json_object();
    for (int set = 0; set < SETS; set++)
        notes->devices[set] = lb_devices_new();
    return notes;
}

void lb_lit_notes_free(LbLitNotes *notes)
{
    json_decref(lb_lit_notes_take(notes));
    json_decref(notes->facts);
    for (int set = 0; set < SETS; set++)
        g_ptr_array_unref(notes->devices[set]);
    g_free(notes);
}

static LbDevice *device_for(LbLitNotes *notes, int set, const char *selector)
{
    LB_EACH (LbDevice, device, notes->devices[set])
        if (lb_same(device->selector, selector) ||
            notes->devices[set]->len == LB_MOST_LISTED_DEVICES)
            return device;
    LbDevice *device =
        set == PRINTED ? lb_device_new(selector) : lb_device_from_selector(selector, notes->config);
    device->complete = set == PRINTED;
    g_ptr_array_add(notes->devices[set], device);
    return device;
}

static void read_device_note(LbLitNotes *notes, const char *subject, const char *selector,
                             const char *list)
{
    static const struct {
        const char *subject, *convention;
    } families[] = {{"Aspects", "aspect-prefix"},
                    {"SG sizes", "sub-group-prefix"},
                    {"Architectures", "architecture-prefix"}};
    if (lb_same(subject, "Features"))
        lb_device_add_features(device_for(notes, PRINTED, selector), "", list);
    if (lb_same(subject, "Detected GPU family"))
        lb_device_add_features(device_for(notes, DESCRIBED, selector), "", list);
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        if (lb_same(subject, families[i].subject))
            lb_device_add_listed(device_for(notes, DESCRIBED, selector), notes->config,
                                 families[i].convention, list);
}

static void read_note(LbLitNotes *notes, const char *note)
{
    static GRegex *device_note, *mode_note, *shard_note, *type_note;
    g_auto(GStrv) device =
        lb_regex_groups(lb_regex(&device_note, "^([\\w ]+) for (\\S+):(?: |$)(.*)"), note);
    g_auto(GStrv) mode =
        lb_regex_groups(lb_regex(&mode_note, "^(build-only|run-only) test mode enabled"), note);
    g_auto(GStrv) shard =
        lb_regex_groups(lb_regex(&shard_note, "^Selecting shard (\\d{1,6})/(\\d{1,6})"), note);
    g_auto(GStrv) type =
        lb_regex_groups(lb_regex(&type_note, "^Tests? (CPU|GPU|accelerator) device"), note);
    g_auto(GStrv) targeted = lb_text_split(lb_text_after(note, "Targeted devices: "), ",; ");
    if (device)
        read_device_note(notes, device[1], device[2], device[3]);
    if (mode)
        lb_json_set_text(notes->facts, "mode", mode[1]);
    if (shard)
        json_array_append_new(lb_json_list(notes->facts, "shards"),
                              json_pack("[II]", (json_int_t)lb_count_parse(shard[1]),
                                        (json_int_t)lb_count_parse(shard[2])));
    if (type && notes->backend) {
        g_autofree char *kind = g_ascii_strdown(type[1], -1);
        g_autofree char *selector = g_strconcat(notes->backend, ":", kind, NULL);
        device_for(notes, TARGETED, selector);
    }
    LB_EACH_STRING (selector, targeted)
        if (strchr(selector, ':'))
            device_for(notes, TARGETED, selector);
    const char *backend = lb_text_after(note, "Backend: ");
    const char *features = lb_text_after(note, "Global features: ");
    if (backend)
        lb_text_set(&notes->backend, backend);
    if (features)
        lb_text_set(&notes->global_features, features);
    notes->in_device_table = lb_text_after(note, "Per-device features:");
}

bool lb_lit_notes_read(LbLitNotes *notes, const char *line)
{
    static GRegex *diagnostic, *table_row;
    g_auto(GStrv) row =
        notes->in_device_table
            ? lb_regex_groups(lb_regex(&table_row, "^(?:.*: note: )?\\s+(\\S+:\\S+): (.*)"), line)
            : NULL;
    if (row) {
        lb_device_add_features(device_for(notes, PRINTED, row[1]), "", row[2]);
        return true;
    }
    notes->in_device_table &= !*line;
    g_auto(GStrv) parts = lb_regex_groups(
        lb_regex(&diagnostic,
                 "^\\S+: .{1,500}?\\.(?:py|cfg):\\d+: (note|warning|error|fatal): (.*)"),
        line);
    if (!parts)
        return false;
    if (lb_same(parts[1], "note")) {
        read_note(notes, parts[2]);
    } else if (!lb_same(parts[1], "warning") && !json_object_get(notes->facts, "problem")) {
        g_autofree char *message = lb_text_shorten(parts[2], 300);
        lb_json_set_printf(notes->facts, "problem", "lit reported \"%s: %s\"", parts[1], message);
    }
    return true;
}

json_t *lb_lit_notes_take(LbLitNotes *notes)
{
    /* A build-only run prints its features and has no device. */
    if (notes->global_features && !notes->devices[PRINTED]->len &&
        lb_same(lb_json_text(notes->facts, "mode"), lb_mode_name(LB_MODE_BUILD_ONLY)))
        device_for(notes, PRINTED, "");
    json_t *facts = notes->facts;
    for (int set = SETS - 1; set >= 0; set--) {
        bool is_best = !json_object_get(facts, "targeted");
        LB_EACH (LbDevice, device, is_best ? notes->devices[set] : NULL) {
            lb_device_add_features(device, "", notes->global_features);
            json_array_append_new(lb_json_list(facts, "targeted"), lb_device_to_json(device));
        }
        g_ptr_array_set_size(notes->devices[set], 0);
    }
    g_clear_pointer(&notes->global_features, g_free);
    g_clear_pointer(&notes->backend, g_free);
    notes->in_device_table = false;
    notes->facts = json_object();
    return facts;
}
