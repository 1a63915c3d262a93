/* The output of sycl-ls, plain and verbose, fed a line at a time. */
#pragma once

#include "core/config/config.h"

typedef struct LbSyclLs LbSyclLs;

LbSyclLs *lb_sycl_ls_new(const LbConfig *config);
void lb_sycl_ls_read(LbSyclLs *listing, const char *line);
/* Frees the reader. Returns the devices' descriptions, or NULL if there was no listing at all. */
json_t *lb_sycl_ls_finish(LbSyclLs *listing);
