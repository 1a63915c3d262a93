#include "ingest/devices/listings.h"

#include "core/model/signs.h"
#include "ingest/devices/clinfo.h"
#include "ingest/devices/glxinfo.h"
#include "ingest/devices/nvidia_smi.h"
#include "ingest/devices/rocminfo.h"
#include "ingest/devices/sycl_ls.h"
#include "ingest/devices/vulkaninfo.h"

static const struct {
    LbFormat format;
    const char *api;
    void (*read)(LbListing *listing, const char *line);
    void (*read_json)(LbListing *listing, json_t *document);
} tools[] = {
    {LB_FORMAT_CLINFO, "opencl", lb_clinfo_read, lb_clinfo_read_json},
    {LB_FORMAT_VULKANINFO, "vulkan", lb_vulkaninfo_read, lb_vulkaninfo_read_json},
    {LB_FORMAT_GLXINFO, "opengl", lb_glxinfo_read, NULL},
    {LB_FORMAT_ROCMINFO, "hip", lb_rocminfo_read, NULL},
    {LB_FORMAT_NVIDIA_SMI, "cuda", lb_nvidia_smi_read, NULL},
};

/* How a line begins when a tool finds no device, and prints nothing else of its listing. */
static const char *const failures[] = {
    "No devices were found",         /* nvidia-smi */
    "NVIDIA-SMI has failed because", /* likewise */
    "No platforms found - run with", /* sycl-ls */
    "ROCk module is NOT loaded",     /* rocminfo */
    "Cannot create Vulkan instance", /* vulkaninfo */
    NULL,
};

struct LbListings {
    bool has_failed;
    LbSyclLs *sycl_ls;
    LbListing by_tool[G_N_ELEMENTS(tools)];
};

LbListings *lb_listings_new(const LbConfig *config)
{
    LbListings *listings = g_new0(LbListings, 1);
    listings->sycl_ls = lb_sycl_ls_new(config);
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        listings->by_tool[i] = lb_listing_new(config, tools[i].api);
    return listings;
}

void lb_listings_read(LbListings *listings, const char *line, bool terminated)
{
    enum { LONGEST_LINE = 64 * 1024 };
    lb_sycl_ls_read(listings->sycl_ls, line);
    line += strspn(line, " \t");
    if (!*line || strnlen(line, LONGEST_LINE) == LONGEST_LINE)
        return;
    LB_EACH_STRING (failure, failures)
        listings->has_failed |= *line == *failure && g_str_has_prefix(line, failure);
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        listings->by_tool[i].cut = !terminated;
        tools[i].read(&listings->by_tool[i], line);
    }
}

void lb_listings_read_json(LbListings *listings, json_t *document)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        if (tools[i].read_json)
            tools[i].read_json(&listings->by_tool[i], document);
}

LbFormat lb_listings_finish(LbListings *listings, json_t *facts)
{
    json_auto_t *listed = lb_sycl_ls_finish(listings->sycl_ls);
    LbFormat format = listed ? LB_FORMAT_SYCL_LS : LB_FORMAT_UNKNOWN;
    if (!listed)
        listed = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (!format && listings->by_tool[i].seen)
            format = tools[i].format;
        lb_listing_finish(&listings->by_tool[i], listed);
    }
    if (json_array_size(listed))
        json_object_set(facts, "listed", listed);
    else if (format || listings->has_failed)
        lb_signs_keep((LbSigns){.empty_listings = 1}, facts);
    g_free(listings);
    return format;
}
