/* One tool's listing of a machine's devices, as its reader builds it up. */
#pragma once

#include "core/base/text.h"
#include "core/config/config.h"
#include "core/model/device.h"

typedef struct {
    const LbConfig *config;
    const char *api; /* through which the tool sees devices */
    GPtrArray *devices;
    LbDevice *open; /* the one being described, or NULL */
    bool seen;      /* the text has shown itself to be this tool's */
    bool cut;       /* the line being read has no end, so it may not be whole */
    /* For the reader: where it is, and what the text said of the devices to come. */
    int section;
    int64_t awaited;
    char *platform, *driver;
    LbStrings *shared;
} LbListing;

LbListing lb_listing_new(const LbConfig *config, const char *api);
/* Clears it, and appends a description of each named device to `descriptions`. */
void lb_listing_finish(LbListing *listing, json_t *descriptions);

/* Opens the next device, with the listing's platform and driver. `name` may come later. */
void lb_listing_open(LbListing *listing, const char *name);
/* Replaces `*slot` by a trimmed copy, unless `text` is blank. */
void lb_listing_set(char **slot, const char *text);

/* These describe the open device, if there is one. */
void lb_listing_add(LbListing *listing, const char *features);
/* From now on, a feature that matches `glob` and was not added is absent. */
void lb_listing_settle(LbListing *listing, const char *glob);
void lb_listing_add_flag(LbListing *listing, const char *feature, bool present);
/* `text` has one of the conventions' device types in it: "CL_DEVICE_TYPE_GPU". */
void lb_listing_add_type(LbListing *listing, const char *text);
/* `text` may name a vendor, on whose devices some backends do not run. */
void lb_listing_add_vendor(LbListing *listing, const char *text);
void lb_listing_add_sub_group(LbListing *listing, int64_t size);
void lb_listing_settle_sub_groups(LbListing *listing);

/* The value in a line of `key`, then a colon, an equals sign or a gap, then the value; or NULL. */
const char *lb_listing_field(const char *line, const char *key);
