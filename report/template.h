/* A strict subset of Mustache over JSON: {{name}}, {{a.b}}, {{.}}, {{#section}}, {{^inverted}},
 * {{> partial}} and {{! comments}}. Every value is escaped, and a name that nothing defines is an
 * error. Whole numbers get thousands separators. */
#pragma once

#include "core/base/json.h"
#include "report/template_folder.h"

/* Appends the template of that name. `own` may be NULL. */
bool lb_render(GString *out, const LbTemplateFolder *own, const char *name, json_t *view,
               GError **error);
/* The same for a template's text; `name` is for messages. */
bool lb_render_text(GString *out, const char *name, const char *text, json_t *view, GError **error);

/* The only kind of value that is written unescaped: markup that litboard itself made. */
json_t *lb_markup(const char *markup);

/* For element content and quoted attributes, in HTML and SVG. */
void lb_append_escaped(GString *out, const char *text);
