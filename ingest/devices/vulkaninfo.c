#include "ingest/devices/vulkaninfo.h"

#include "core/base/json.h"
#include "ingest/io/bounds.h"

enum { OUTSIDE, OTHER, INSTANCE_EXTENSIONS, DEVICE_EXTENSIONS, FEATURES, PROPERTIES };

static void add_sub_group_range(LbListing *listing, int64_t least, int64_t most)
{
    enum { WIDEST = 1024 };
    if (least < 1 || least > most || most > WIDEST)
        return;
    for (int64_t size = least; size <= most; size *= 2)
        lb_listing_add_sub_group(listing, size);
    lb_listing_settle_sub_groups(listing);
}

static void read_property(LbListing *listing, const char *line)
{
    LbDevice *device = listing->open;
    const char *value;
    if ((value = lb_listing_field(line, "deviceName")))
        lb_listing_set(&device->name, value);
    else if ((value = lb_listing_field(line, "deviceType")))
        lb_listing_add_type(listing, value);
    else if ((value = lb_listing_field(line, "driverName")))
        lb_listing_set(&device->platform, value);
    /* Each vendor packs driverVersion in its own way, so it only stands in for driverInfo. */
    else if ((value = lb_listing_field(line, "driverInfo")) ||
             (!device->driver && (value = lb_listing_field(line, "driverVersion"))))
        lb_listing_set(&device->driver, value);
    else if ((value = lb_listing_field(line, "subgroupSize")))
        lb_listing_add_sub_group(listing, g_ascii_strtoll(value, NULL, 10));
    else if ((value = lb_listing_field(line, "minSubgroupSize")))
        listing->awaited = g_ascii_strtoll(value, NULL, 10);
    else if ((value = lb_listing_field(line, "maxSubgroupSize")))
        add_sub_group_range(listing, listing->awaited, g_ascii_strtoll(value, NULL, 10));
}

static void read_feature(LbListing *listing, const char *line)
{
    static GRegex *flag;
    g_auto(GStrv) groups =
        lb_regex_groups(lb_regex(&flag, "^([a-z]\\w+)\\s*= (?:(true|1)|false|0)$"), line);
    if (groups)
        lb_listing_add_flag(listing, groups[1], lb_filled(groups[2]));
}

static void read_extension(LbListing *listing, const char *line)
{
    g_autofree char *name = g_strndup(line, strcspn(line, " \t:"));
    if (listing->section == INSTANCE_EXTENSIONS) {
        if (listing->shared->len < LB_MOST_LISTED_FEATURES)
            lb_strings_add(listing->shared, name);
        return;
    }
    lb_listing_add(listing, name);
    if (listing->awaited <= 0 || --listing->awaited)
        return;
    /* Only now is the list known to be whole. */
    LB_EACH (const char, extension, listing->shared)
        lb_listing_add(listing, extension);
    lb_listing_settle(listing, "VK_*");
}

static bool read_heading(LbListing *listing, const char *line)
{
    static GRegex *heading;
    g_auto(GStrv) groups = lb_regex_groups(
        lb_regex(&heading, "^(?:(GPU\\d+):?|(Instance|Device) Extensions:?\\s+count = (\\d{1,6})|"
                           "(Vk\\w+):|(?:Instance )?Layers:.*)$"),
        line);
    if (!groups)
        return false;
    listing->awaited = 0;
    listing->section = OTHER;
    if (lb_filled(groups[1])) {
        lb_listing_open(listing, NULL);
        listing->section = PROPERTIES;
    } else if (lb_same(groups[2], "Instance")) {
        listing->section = INSTANCE_EXTENSIONS;
    } else if (lb_filled(groups[2])) {
        listing->section = DEVICE_EXTENSIONS;
        listing->awaited = g_ascii_strtoll(groups[3], NULL, 10);
    } else if (lb_text_after(groups[4], "VkPhysicalDevice")) {
        listing->section = strstr(groups[4], "Features") ? FEATURES : PROPERTIES;
    }
    return true;
}

void lb_vulkaninfo_read(LbListing *listing, const char *line)
{
    if (lb_same(line, "VULKANINFO") || lb_text_after(line, "Vulkan Instance Version: ")) {
        listing->seen = true;
        listing->section = OTHER;
        listing->open = NULL;
        g_ptr_array_set_size(listing->shared, 0);
    }
    if (!listing->section || listing->cut || read_heading(listing, line))
        return;
    if (listing->section == PROPERTIES && listing->open)
        read_property(listing, line);
    else if (listing->section == FEATURES)
        read_feature(listing, line);
    else if (listing->section != OTHER && lb_text_after(line, "VK_") &&
             strstr(line, ": extension revision"))
        read_extension(listing, line);
}

static void read_structures(LbListing *listing, json_t *structures)
{
    const char *type, *name;
    json_t *structure, *value;
    json_object_foreach (structures, type, structure) {
        if (!lb_text_after(type, "VkPhysicalDevice"))
            continue;
        json_object_foreach (strstr(type, "Features") ? structure : NULL, name, value)
            if (json_is_boolean(value) || json_is_number(value))
                lb_listing_add_flag(listing, name,
                                    json_is_true(value) || json_number_value(value) > 0);
        lb_listing_set(&listing->open->driver, lb_json_text(structure, "driverInfo"));
        lb_listing_set(&listing->open->platform, lb_json_text(structure, "driverName"));
        lb_listing_add_type(listing, lb_json_text(structure, "deviceType"));
        lb_listing_add_sub_group(listing, lb_json_int(structure, "subgroupSize"));
        add_sub_group_range(listing, lb_json_int(structure, "minSubgroupSize"),
                            lb_json_int(structure, "maxSubgroupSize"));
    }
}

/* It leaves out the instance's extensions, so it does not settle "VK_*". */
void lb_vulkaninfo_read_json(LbListing *listing, json_t *document)
{
    json_t *profile = json_object_get(json_object_get(document, "capabilities"), "device");
    json_t *structures = profile ? json_object_get(profile, "properties") : document;
    const json_t *properties = json_object_get(structures, "VkPhysicalDeviceProperties");
    if (!lb_json_text(properties, "deviceName"))
        return;
    lb_listing_open(listing, lb_json_text(properties, "deviceName"));
    if (json_is_number(json_object_get(properties, "driverVersion")))
        listing->open->driver =
            g_strdup_printf("%" G_GINT64_FORMAT, lb_json_int(properties, "driverVersion"));
    read_structures(listing, structures);
    read_structures(listing, json_object_get(profile, "features"));
    const char *name;
    json_t *version;
    json_object_foreach (json_object_get(profile, "extensions"), name, version)
        lb_listing_add(listing, name);
    LB_EACH_JSON (extension, json_object_get(document, "ArrayOfVkExtensionProperties"))
        lb_listing_add(listing, lb_json_text(extension, "extensionName"));
}
