#include "ingest/devices/rocminfo.h"

enum { OUTSIDE, BETWEEN_AGENTS, NEW_AGENT, GPU };

/* An agent's names come before its type. They wait in `shared`: its own, then the board's. */
static void read_new_agent(LbListing *listing, const char *line)
{
    const char *name = lb_listing_field(line, listing->shared->len ? "Marketing Name" : "Name");
    const char *type = lb_listing_field(line, "Device Type");
    if (name && listing->shared->len < 2)
        lb_strings_add(listing->shared, name);
    if (!type)
        return;
    listing->section = lb_same(type, "GPU") ? GPU : BETWEEN_AGENTS;
    if (listing->section != GPU)
        return;
    const char *architecture = lb_array_at(listing->shared, 0);
    const char *board = lb_array_at(listing->shared, 1);
    lb_listing_open(listing, lb_filled(board) ? board : architecture);
    lb_listing_add_type(listing, type);
    lb_listing_add_vendor(listing, "AMD");
    if (lb_text_after(architecture, "gfx")) {
        lb_listing_add(listing, architecture);
        lb_listing_settle(listing, "gfx*");
    }
}

void lb_rocminfo_read(LbListing *listing, const char *line)
{
    const char *module = lb_text_after(line, "ROCk module version ");
    const char *agent = lb_text_after(line, "Agent ");
    const char *wavefront = lb_listing_field(line, "Wavefront Size");
    if (module) {
        g_autofree char *version = g_strndup(module, strcspn(module, " "));
        lb_listing_set(&listing->driver, version);
    } else if (lb_same(line, "HSA Agents")) {
        listing->seen = true;
        listing->section = BETWEEN_AGENTS;
    } else if (lb_same(line, "*** Done ***")) {
        listing->section = OUTSIDE;
    } else if (listing->section && agent && g_ascii_isdigit(*agent)) {
        listing->section = NEW_AGENT;
        g_ptr_array_set_size(listing->shared, 0);
    } else if (listing->section == NEW_AGENT) {
        read_new_agent(listing, line);
    } else if (listing->section == GPU && wavefront) {
        lb_listing_add_sub_group(listing, g_ascii_strtoll(wavefront, NULL, 10));
    }
}
