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
static const struct {
    LbFormat format;
    const char *start;
} failures[] = {
    {LB_FORMAT_NVIDIA_SMI, "No devices were found"},
    {LB_FORMAT_NVIDIA_SMI, "NVIDIA-SMI has failed because"},
    {LB_FORMAT_SYCL_LS, "No platforms found - run with"},
    {LB_FORMAT_ROCMINFO, "ROCk module is NOT loaded"},
    {LB_FORMAT_VULKANINFO, "Cannot create Vulkan instance"},
};

LbFormat lb_tool_that_failed(const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++)
        if (*line == *failures[i].start && lb_text_after(line, failures[i].start))
            return failures[i].format;
    return LB_FORMAT_UNKNOWN;
}

struct LbListings {
    bool has_begun, has_failed, opens_with_failure;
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
    listings->has_failed |= lb_tool_that_failed(line) != LB_FORMAT_UNKNOWN;
    listings->opens_with_failure |= listings->has_failed && !listings->has_begun;
    /* vulkaninfo's loader speaks first. */
    listings->has_begun = listings->has_begun || !strstr(line, "[Loader Message]");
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
        lb_signs_keep((LbSigns){.empty_listings = 1, .tool_failures = listings->opens_with_failure},
                      facts);
    g_free(listings);
    return format;
}
