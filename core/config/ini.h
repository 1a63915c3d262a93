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

typedef struct {
    GPtrArray *sections;
    GHashTable *by_name; /* a set of the same */
    GHashTable *by_kind; /* arrays of them */
} LbIni;

/* `text` must be valid UTF-8. `path` is for messages. */
LbIni *lb_ini_parse(const char *text, const char *path, GError **error);
void lb_ini_free(LbIni *ini);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbIni, lb_ini_free)

LbSection *lb_ini_find(const LbIni *ini, const char *kind, const char *name);
/* NULL if the section is NULL or lacks the key. */
const LbSetting *lb_section_find(const LbSection *section, const char *key);
/* Likewise NULL, or an empty list. */
const char *lb_setting_text(const LbSection *section, const char *key);
char **lb_setting_list(const LbSection *section, const char *key);
