/* The styles, scripts and data that pages load: files under assets/, or inline in a single file. */
#pragma once

#include "report/site/content.h"
#include "report/site/packed_scripts.h"

/* `files` maps paths to GBytes. Takes `text`. */
void lb_site_add_file(GHashTable *files, const char *path, GString *text);
/* Sets the frame's "style", "script" and "data", once every page has its view. Takes the packer. */
void lb_site_add_assets(const LbSite *site, GHashTable *files, LbPacker *test_scripts,
                        json_t *frame);
