#include "ingest/devices/glxinfo.h"

enum { OUTSIDE, CONTEXTS, EXTENSIONS };

/* "4.6 (Core Profile) Mesa 22.3.6" and "4.6.0 NVIDIA 580.178.04" end with the driver. */
static void read_version(LbListing *listing, const char *line)
{
    static GRegex *version;
    g_auto(GStrv) groups = lb_regex_groups(
        lb_regex(&version, "^OpenGL [\\w ]{0,30}(?<!language )version string: (?:OpenGL ES )?"
                           "[\\d.]+ (?:\\(\\w+ Profile\\) )?(?:NVIDIA )?(.+)"),
        line);
    if (groups && !listing->open->driver)
        lb_listing_set(&listing->open->driver, groups[1]);
}

void lb_glxinfo_read(LbListing *listing, const char *line)
{
    const char *renderer = lb_listing_field(line, "OpenGL renderer string");
    if (renderer) {
        lb_listing_open(listing, renderer);
        listing->section = listing->open ? CONTEXTS : OUTSIDE;
    } else if (listing->section == EXTENSIONS && !listing->cut && lb_text_after(line, "GL_")) {
        lb_listing_add(listing, line);
    } else if (listing->section && lb_text_after(line, "OpenGL ")) {
        read_version(listing, line);
        listing->section = g_str_has_suffix(line, " extensions:") ? EXTENSIONS : CONTEXTS;
    } else if (listing->section == EXTENSIONS && g_str_has_suffix(line, " GLX Visuals")) {
        /* The table of visuals follows the last context's extensions. */
        lb_listing_settle(listing, "GL_*");
        listing->section = OUTSIDE;
    }
}
