/* JSON that a page loads when it needs it: deflated, in base64, as a script. */
#pragma once

#include "core/base/base.h"

/* Packs on other threads while the caller writes the next one. */
typedef struct {
    GThreadPool *pool;
    GPtrArray *scripts;
} LbPacker;

LbPacker lb_packer_start(void);
/* Takes `json`. */
void lb_packer_add(LbPacker *packer, GString *json);
/* A GString for each, which sets litboardData[`stem` and its number]. The caller frees them. */
GPtrArray *lb_packer_finish(LbPacker *packer, const char *stem);
