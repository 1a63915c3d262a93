#include "ingest/devices/sycl_ls.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/device_merge.h"
#include "core/model/selector.h"
#include "ingest/devices/aspects.h"

struct LbSyclLs {
    const LbConfig *config;
    GPtrArray *brief;   /* from the bracket lines */
    GPtrArray *verbose; /* from the blocks, which name no backend */
    LbDevice *open;
    char *platform;
    bool seen, in_blocks;
};

LbSyclLs *lb_sycl_ls_new(const LbConfig *config)
{
    LbSyclLs *listing = g_new0(LbSyclLs, 1);
    *listing = (LbSyclLs){.config = config, .brief = lb_devices_new(), .verbose = lb_devices_new()};
    return listing;
}

static void read_bracket_line(LbSyclLs *listing, char **groups)
{
    static GRegex *version;
    g_autofree char *backend = lb_selector_backend(groups[1]);
    g_autofree char *selector = g_strconcat(backend, ":", groups[2], NULL);
    LbDevice *device = lb_device_from_selector(selector, listing->config);
    const char *comma = strstr(groups[3], ", ");
    device->name = g_regex_replace_literal(
        lb_regex(&version, " (OpenCL )?[\\d.]+( \\(Build \\d+\\)| NEO *)?$"),
        comma ? comma + 2 : groups[3], -1, 0, "", 0, NULL);
    device->driver = g_strdup(groups[4]);
    g_ptr_array_add(listing->brief, device);
    listing->seen = true;
}

/* "Intel(R) Level-Zero" is level_zero. */
static char *backend_of_platform(const LbSyclLs *listing)
{
    g_autofree char *platform =
        g_strdelimit(g_ascii_strdown(listing->platform ? listing->platform : "", -1), "- ", '_');
    g_auto(GStrv) backends = lb_text_split(lb_convention(listing->config, "backends"), ";, ");
    LB_EACH_STRING (backend, backends)
        if (strstr(platform, backend))
            return g_strdup(backend);
    return g_strdup("*");
}

static void read_field(LbSyclLs *listing, const char *key, const char *value)
{
    LbDevice *device = listing->open;
    if (lb_same(key, "Type")) {
        g_autofree char *backend = backend_of_platform(listing);
        g_autofree char *selector = g_strconcat(backend, ":", value, NULL);
        listing->open = lb_device_from_selector(selector, listing->config);
        g_ptr_array_add(listing->verbose, listing->open);
    } else if (!device) {
        if (lb_same(key, "Name"))
            lb_text_set(&listing->platform, value);
    } else if (lb_same(key, "Name")) {
        lb_text_set(&device->name, value);
    } else if (lb_same(key, "Vendor")) {
        lb_text_set(&device->vendor, value);
    } else if (lb_same(key, "Driver")) {
        lb_text_set(&device->driver, value);
    } else if (lb_same(key, "Aspects")) {
        lb_device_add_listed(device, listing->config, "aspect-prefix", value);
    } else if (lb_same(key, "Architecture")) {
        lb_device_add_listed(device, listing->config, "architecture-prefix", value);
    } else {
        lb_device_add_listed(device, listing->config, "sub-group-prefix", value);
    }
}

void lb_sycl_ls_read(LbSyclLs *listing, const char *line)
{
    static GRegex *bracket, *field;
    line += strspn(line, " \t");
    const char *count = lb_text_after(line, "Platforms: ");
    g_auto(GStrv) groups =
        *line != '[' ? NULL
                     : lb_regex_groups(
                           lb_regex(&bracket, "^\\[(\\w+):(cpu|gpu|acc|fpga|custom)(?::\\d+)?\\](?:"
                                              "\\[\\w+:\\d+\\])? (?:: )?(.{1,500}) \\[(.*)\\]$"),
                           line);
    if (groups) {
        read_bracket_line(listing, groups);
    } else if (lb_text_after(line, "Platform [#") || (count && g_ascii_isdigit(*count))) {
        listing->seen = listing->in_blocks = true;
        listing->open = NULL;
    } else if (lb_text_after(line, "default_selector()")) {
        listing->in_blocks = false;
    } else if (listing->in_blocks) {
        groups =
            lb_regex_groups(lb_regex(&field, "^(Type|Name|Vendor|Driver|Aspects|Architecture|info::"
                                             "device::sub_group_sizes)\\s*:\\s*(.*)"),
                            line);
        if (groups)
            read_field(listing, groups[1], groups[2]);
    }
}

/* Blocks come in the order of the bracket lines, which have the backend. */
static LbDevice *find_brief(const LbSyclLs *listing, size_t index)
{
    const LbDevice *verbose = listing->verbose->pdata[index];
    if (listing->brief->len == listing->verbose->len)
        return listing->brief->pdata[index];
    LB_EACH (LbDevice, brief, listing->brief)
        if (lb_same(brief->driver, verbose->driver) && lb_device_selected(brief, verbose->selector))
            return brief;
    return NULL;
}

json_t *lb_sycl_ls_finish(LbSyclLs *listing)
{
    json_t *descriptions = listing->seen ? json_array() : NULL;
    for (size_t i = 0; i < listing->verbose->len; i++) {
        const LbDevice *verbose = listing->verbose->pdata[i], *brief = find_brief(listing, i);
        g_autoptr(LbDevice) device =
            lb_device_from_selector((brief ? brief : verbose)->selector, listing->config);
        lb_device_absorb(device, verbose);
        json_array_append_new(descriptions, lb_device_to_json(device));
    }
    LB_EACH (const LbDevice, device, listing->verbose->len ? NULL : listing->brief)
        json_array_append_new(descriptions, lb_device_to_json(device));
    g_ptr_array_unref(listing->brief);
    g_ptr_array_unref(listing->verbose);
    g_free(listing->platform);
    g_free(listing);
    return descriptions;
}
