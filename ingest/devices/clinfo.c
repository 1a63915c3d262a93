#include "ingest/devices/clinfo.h"

#include "core/base/json.h"

enum { OUTSIDE, PROPERTIES, LANGUAGE_FEATURES, TREE };

static void read_platform(LbListing *listing, const char *value)
{
    lb_listing_set(&listing->platform, value);
    listing->open = NULL;
}

/* --raw gives the name twice. */
static void read_name(LbListing *listing, const char *value)
{
    const LbDevice *open = listing->open;
    if (!open || open->driver || !lb_same(open->name, value))
        lb_listing_open(listing, value);
}

/* AMD's own name for a device is its architecture; other tools give the board's. */
static void read_board(LbListing *listing, const char *value)
{
    if (listing->open && !lb_same(value, "(n/a)"))
        lb_listing_set(&listing->open->name, value);
}

static void read_late_name(LbListing *listing, const char *value)
{
    if (listing->open && !listing->open->name)
        lb_listing_set(&listing->open->name, value);
}

static void read_first_type(LbListing *listing, const char *value)
{
    if (!lb_text_after(value, "CL_DEVICE_TYPE_"))
        return;
    lb_listing_open(listing, NULL);
    lb_listing_add_type(listing, value);
}

static void read_driver(LbListing *listing, const char *value)
{
    if (listing->open && !listing->open->driver)
        lb_listing_set(&listing->open->driver, value);
}

static void read_images(LbListing *listing, const char *value)
{
    lb_listing_add_flag(listing, "cl_image_support",
                        !g_ascii_strcasecmp(value, "Yes") || strcasestr(value, "true"));
}

/* Any device with shared virtual memory has its coarse-grained kind. */
static void read_virtual_memory(LbListing *listing, const char *value)
{
    lb_listing_add_flag(listing, "CL_DEVICE_SVM_CAPABILITIES",
                        !g_ascii_strcasecmp(value, "Yes") || strstr(value, "COARSE_GRAIN"));
}

static void read_extensions(LbListing *listing, const char *value)
{
    if (*value == '<') /* the query failed */
        return;
    lb_listing_add(listing, value);
    if (listing->open && lb_device_has(listing->open, "cl_image_support") != LB_UNKNOWN)
        lb_listing_settle(listing, "cl_*");
}

static void read_last_extensions(LbListing *listing, const char *value)
{
    read_extensions(listing, value);
    listing->open = NULL;
}

static void read_language_features(LbListing *listing, const char *value)
{
    g_auto(GStrv) words = lb_text_split(value, " ");
    LB_EACH_STRING (word, words)
        if (lb_text_after(word, "__opencl_c_"))
            lb_listing_add(listing, word);
    listing->section = LANGUAGE_FEATURES;
}

static void read_one_sub_group(LbListing *listing, const char *value)
{
    lb_listing_add_sub_group(listing, g_ascii_strtoll(value, NULL, 10));
}

static void read_sub_groups(LbListing *listing, const char *value)
{
    g_auto(GStrv) sizes = lb_text_split(g_ascii_isdigit(*value) ? value : NULL, ",x ");
    LB_EACH_STRING (size, sizes)
        read_one_sub_group(listing, size);
    if (*sizes)
        lb_listing_settle_sub_groups(listing);
}

/* In the order in which a device's properties are to be read. */
static const struct {
    const char *label, *symbol;
    void (*read)(LbListing *listing, const char *value);
} properties[] = {
    {"Platform Name", "CL_PLATFORM_NAME", read_platform},
    {"Device Name", "CL_DEVICE_NAME", read_name},
    {"Device Board Name (AMD)", "CL_DEVICE_BOARD_NAME_AMD", read_board},
    {"Device Vendor", "CL_DEVICE_VENDOR", lb_listing_add_vendor},
    {"Driver Version", "CL_DRIVER_VERSION", read_driver},
    {"Device Type:", NULL, read_first_type},
    {"Device Type", "CL_DEVICE_TYPE", lb_listing_add_type},
    {"Device OpenCL C features", "CL_DEVICE_OPENCL_C_FEATURES", read_language_features},
    {"Coarse-grained buffer sharing", "CL_DEVICE_SVM_CAPABILITIES", read_virtual_memory},
    {"Image support", "CL_DEVICE_IMAGE_SUPPORT", read_images},
    {"Sub-group sizes (Intel)", "CL_DEVICE_SUB_GROUP_SIZES_INTEL", read_sub_groups},
    {"Warp size (NV)", "CL_DEVICE_WARP_SIZE_NV", read_one_sub_group},
    {"Wavefront width (AMD)", "CL_DEVICE_WAVEFRONT_WIDTH_AMD", read_one_sub_group},
    {"Device Extensions", "CL_DEVICE_EXTENSIONS", read_extensions},
    /* AMD's program, in which a device starts with "Device Type:". */
    {"Coarse grain buffer", NULL, read_virtual_memory},
    {"Board name", NULL, read_board},
    {"Name", NULL, read_late_name},
    {"Driver version", NULL, read_driver},
    {"Extensions", NULL, read_last_extensions},
};

static void read_property(LbListing *listing, const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        const char *value = lb_listing_field(line, properties[i].label);
        if (!value && properties[i].symbol)
            value = lb_listing_field(line, properties[i].symbol);
        if (value) {
            properties[i].read(listing, value);
            return;
        }
    }
}

static bool read_tree(LbListing *listing, const char *line)
{
    static GRegex *platform, *device;
    if (!strstr(line, " #"))
        return false;
    g_auto(GStrv) root = lb_regex_groups(lb_regex(&platform, "^Platform #\\d+: (.+)"), line);
    g_auto(GStrv) leaf = lb_regex_groups(lb_regex(&device, "^[`+]-- Device #\\d+: (.+)"), line);
    if (root) {
        read_platform(listing, root[1]);
        listing->section = TREE;
    } else if (leaf && listing->section == TREE) {
        lb_listing_open(listing, leaf[1]);
    }
    return root || leaf;
}

void lb_clinfo_read(LbListing *listing, const char *line)
{
    /* --raw starts a line with "[PLATFORM/DEVICE]". */
    const char *tag_end = *line == '[' && listing->section ? strchr(line, ']') : NULL;
    if (tag_end)
        line = tag_end + 1 + strspn(tag_end + 1, " \t");
    if (listing->cut && (listing->section == PROPERTIES || listing->section == LANGUAGE_FEATURES))
        return;
    if (listing->section == LANGUAGE_FEATURES && !lb_text_after(line, "__opencl_c_")) {
        lb_listing_settle(listing, "__opencl_c_*");
        listing->section = PROPERTIES;
    }
    if (lb_listing_field(line, "Number of platforms") || lb_listing_field(line, "#PLATFORMS")) {
        listing->seen = true;
        listing->section = PROPERTIES;
    } else if (lb_same(line, "NULL platform behavior") || lb_same(line, "ICD loader properties")) {
        listing->section = OUTSIDE;
    } else if (listing->section == LANGUAGE_FEATURES) {
        read_language_features(listing, line);
    } else if (!read_tree(listing, line) && listing->section == PROPERTIES) {
        read_property(listing, line);
    }
}

static void append_scalar(GString *text, const json_t *value)
{
    if (json_is_string(value))
        g_string_append_printf(text, "%s ", json_string_value(value));
    else if (json_is_number(value))
        g_string_append_printf(text, "%.0f ", json_number_value(value));
    else if (json_is_boolean(value))
        g_string_append(text, json_is_true(value) ? "true" : "false");
}

/* As --raw would print it. */
static char *text_of(json_t *value)
{
    GString *text = g_string_new(NULL);
    const char *key;
    json_t *member;
    append_scalar(text, value);
    LB_EACH_JSON (item, value)
        append_scalar(text, item);
    json_object_foreach (value, key, member) {
        g_string_append_printf(text, "%s ", key);
        LB_EACH_JSON (item, member)
            append_scalar(text, item);
    }
    return g_strchomp(g_string_free(text, false));
}

static void read_object(LbListing *listing, const json_t *object)
{
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        json_t *value = properties[i].symbol ? json_object_get(object, properties[i].symbol) : NULL;
        g_autofree char *text = value ? text_of(value) : NULL;
        if (text)
            properties[i].read(listing, text);
    }
    if (json_object_get(object, "CL_DEVICE_OPENCL_C_FEATURES"))
        lb_listing_settle(listing, "__opencl_c_*");
}

void lb_clinfo_read_json(LbListing *listing, json_t *document)
{
    size_t index = 0;
    LB_EACH_JSON (platform, json_object_get(document, "platforms")) {
        const json_t *devices = json_array_get(json_object_get(document, "devices"), index++);
        listing->seen |= lb_json_text(platform, "CL_PLATFORM_NAME") != NULL;
        read_object(listing, platform);
        LB_EACH_JSON (device, json_object_get(devices, "online"))
            read_object(listing, device);
    }
}
