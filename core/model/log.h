/* A long text, such as a test's output, packed and ready to be stored once under its digest. */
#pragma once

#include "core/base/base.h"

typedef struct {
    char digest[33];
    GBytes *packed;
} LbLog;

LbLog *lb_log_new(const char *text);
void lb_log_free(LbLog *log);
