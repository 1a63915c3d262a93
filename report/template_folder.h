/* The templates, styles and scripts that a site is made from: a user's, else the built-in ones. */
#pragma once

#include "core/base/base.h"

typedef struct {
    char *folder;
    GHashTable *texts; /* by file name */
} LbTemplateFolder;

LbTemplateFolder *lb_template_folder_read(const char *folder, GError **error);
void lb_template_folder_free(LbTemplateFolder *own);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbTemplateFolder, lb_template_folder_free)

/* In these `own` may be NULL. The text is NULL if there is no such template. */
const char *lb_template_text(const LbTemplateFolder *own, const char *name);
/* For messages. */
char *lb_template_path(const LbTemplateFolder *own, const char *name);
/* Appends the style sheets that replace none, by name. */
void lb_append_added_styles(GString *out, const LbTemplateFolder *own);
