/* JSON that a page loads when it needs it: deflated, in base64, as a script. */
#pragma once

#include "core/base/base.h"

/* A script or a style sheet. */
typedef struct {
    GString *text;
    char digest[13]; /* for its file's name */
} LbAsset;

/* Takes `text`. */
LbAsset lb_asset_of(GString *text);

/* Packs on other threads while the caller goes on. Each script sets litboardData[`stem` and its
 * number]. */
typedef struct LbPacker LbPacker;
LbPacker *lb_packer_new(const char *stem);
/* Takes `json`. */
void lb_packer_add(LbPacker *packer, GString *json);
/* Waits, and frees the packer. Gives an LbAsset for each, whose text is the caller's to free. */
GPtrArray *lb_packer_finish(LbPacker *packer);
