#include "ingest/devices/listing.h"

#include "ingest/io/bounds.h"

LbListing lb_listing_new(const LbConfig *config, const char *api)
{
    return (LbListing){
        .config = config, .api = api, .devices = lb_devices_new(), .shared = lb_strings_new()};
}

void lb_listing_finish(LbListing *listing, json_t *descriptions)
{
    LB_EACH (LbDevice, device, listing->devices) {
        if (!device->name)
            continue;
        listing->open = device;
        lb_listing_add_vendor(listing, device->name);
        json_array_append_new(descriptions, lb_device_to_json(device));
    }
    g_ptr_array_unref(listing->devices);
    g_ptr_array_unref(listing->shared);
    g_free(listing->platform);
    g_free(listing->driver);
}

void lb_listing_open(LbListing *listing, const char *name)
{
    listing->seen = true;
    listing->open = NULL;
    if (listing->devices->len == LB_MOST_LISTED_DEVICES)
        return;
    LbDevice *device = listing->open = lb_device_new(NULL);
    device->api = g_strdup(listing->api);
    device->platform = g_strdup(listing->platform);
    device->driver = g_strdup(listing->driver);
    lb_listing_set(&device->name, name);
    g_ptr_array_add(listing->devices, device);
}

void lb_listing_set(char **slot, const char *text)
{
    enum { LONGEST = 200 };
    g_autofree char *start = lb_text_shorten(text ? text : "", LONGEST);
    g_autofree char *spaced = lb_text_replace(start, "\u00a0", " ");
    g_autofree char *line = g_strstrip(lb_text_line(spaced));
    if (!*line)
        return;
    g_free(*slot);
    *slot = g_steal_pointer(&line);
}

static bool has_room(const LbListing *listing)
{
    return listing->open && g_hash_table_size(listing->open->features) < LB_MOST_LISTED_FEATURES &&
           listing->open->families->len < LB_MOST_LISTED_FEATURES;
}

void lb_listing_add(LbListing *listing, const char *features)
{
    static GRegex *name;
    g_auto(GStrv) words = lb_text_split(features, ", \t");
    LB_EACH_STRING (word, words) {
        /* clinfo --raw follows a name with its version. */
        g_auto(GStrv) groups = lb_regex_groups(lb_regex(&name, "^([-\\w]{1,200})(?::|$)"), word);
        if (groups && has_room(listing))
            lb_device_add_features(listing->open, "", groups[1]);
    }
}

void lb_listing_settle(LbListing *listing, const char *glob)
{
    if (has_room(listing))
        lb_device_add_family(listing->open, glob);
}

void lb_listing_add_flag(LbListing *listing, const char *feature, bool present)
{
    if (strpbrk(feature, "*?"))
        return;
    if (present)
        lb_listing_add(listing, feature);
    lb_listing_settle(listing, feature);
}

void lb_listing_add_type(LbListing *listing, const char *text)
{
    g_auto(GStrv) types = lb_text_split(lb_convention(listing->config, "device-types"), ";, ");
    bool is_known = false;
    LB_EACH_STRING (type, types)
        is_known |= text && strcasestr(text, type);
    LB_EACH_STRING (type, is_known ? types : NULL)
        lb_listing_add_flag(listing, type, strcasestr(text, type));
}

void lb_listing_add_vendor(LbListing *listing, const char *text)
{
    g_auto(GStrv) groups = lb_text_split(lb_convention(listing->config, "foreign-backends"), ";");
    LB_EACH_STRING (group, groups) {
        g_auto(GStrv) words = lb_text_split(group, ", ");
        LB_EACH_STRING (backend, *words && strstr(text, *words) ? words + 1 : NULL)
            lb_listing_settle(listing, backend);
    }
}

void lb_listing_add_sub_group(LbListing *listing, int64_t size)
{
    g_autofree char *feature = g_strdup_printf(
        "%s%" G_GINT64_FORMAT, lb_convention(listing->config, "sub-group-prefix"), size);
    if (size > 0 && has_room(listing))
        lb_device_add_features(listing->open, "", feature);
}

void lb_listing_settle_sub_groups(LbListing *listing)
{
    const char *prefix = lb_convention(listing->config, "sub-group-prefix");
    g_autofree char *family = g_strconcat(prefix, "*", NULL);
    if (*prefix)
        lb_listing_settle(listing, family);
}

const char *lb_listing_field(const char *line, const char *key)
{
    const char *rest = lb_text_after(line, key);
    if (!rest)
        return NULL;
    size_t gap = strspn(rest, " \t");
    if (rest[gap] == ':' || rest[gap] == '=')
        return rest + gap + 1 + strspn(rest + gap + 1, " \t");
    return gap > 1 || *rest == '\t' ? rest + gap : NULL;
}
