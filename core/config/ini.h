/* INI text with line numbers. GKeyFile has none, merges repeated sections and refuses a BOM. */
#pragma once

#include "core/base/base.h"

typedef struct {
    char *key;
    char *value;
    int line;
} LbSetting;

/* `[kind name]`; the name may be empty. Kinds and keys are lower case, with hyphens. */
typedef struct {
    char *kind;
    char *name;
    int line;
    GPtrArray *settings;
} LbSection;

/* The sections of `text`, which must be valid UTF-8. `path` is for messages. */
GPtrArray *lb_ini_parse(const char *text, const char *path, GError **error);
LbSection *lb_ini_find(const GPtrArray *sections, const char *kind, const char *name);
/* NULL if the section is NULL or lacks the key. */
const LbSetting *lb_section_find(const LbSection *section, const char *key);
