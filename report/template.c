#include "report/template.h"

#include "core/base/strings.h"
#include "core/base/text.h"

/* Names from inputs never hold a control character, so no input can forge this key. */
#define MARKUP_KEY "\001markup"

enum { MOST_DEPTH = 100 };

typedef struct Scope {
    json_t *value;
    const struct Scope *outer;
} Scope;

typedef struct {
    GString *out; /* NULL while a section is only being skipped */
    const LbTemplateFolder *own;
    const char *name, *text;
    int depth; /* of sections and included templates */
    GError **error;
} Rendering;

typedef struct {
    const char *start, *end;
    char kind;
    char name[64];
} Tag;

json_t *lb_markup(const char *markup)
{
    return json_pack("{s:s}", MARKUP_KEY, markup);
}

void lb_append_escaped(GString *out, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

static const char *refuse(const Rendering *rendering, const Tag *tag, const char *problem)
{
    int line = 1;
    for (const char *at = rendering->text; at < tag->start; at++)
        line += *at == '\n';
    g_autofree char *path = lb_template_path(rendering->own, rendering->name);
    lb_fail(rendering->error, "%s:%d: %s: '%s'", path, line, problem, tag->name);
    return NULL;
}

static const char *refuse_name(const Rendering *rendering, const Tag *tag, const Scope *scope)
{
    g_autoptr(LbStrings) names = lb_strings_new();
    for (; scope; scope = scope->outer)
        for (void *at = json_object_iter(scope->value); at;
             at = json_object_iter_next(scope->value, at))
            lb_strings_add(names, json_object_iter_key(at));
    lb_strings_sort(names);
    g_autofree char *known = lb_strings_join(names, ", ", 0);
    g_autofree char *problem = g_strdup_printf("the names here are %s; this is none", known);
    return refuse(rendering, tag, problem);
}

static bool read_tag(const char *at, Tag *tag)
{
    *tag = (Tag){.start = strstr(at, "{{")};
    const char *close = tag->start ? strstr(tag->start + 2, "}}") : NULL;
    if (!close)
        return false;
    const char *name = tag->start + 2;
    if (strchr("#^/>!", *name))
        tag->kind = *name++;
    g_strlcpy(tag->name, name, MIN((size_t)(close - name) + 1, sizeof tag->name));
    g_strstrip(tag->name);
    tag->end = close + 2;
    return true;
}

static json_t *look_up(const Scope *scope, const char *name)
{
    if (lb_same(name, "."))
        return scope->value;
    size_t length = strcspn(name, ".");
    json_t *value = NULL;
    for (; scope && !value; scope = scope->outer)
        value = json_object_getn(scope->value, name, length);
    while (value && name[length]) {
        name += length + 1;
        length = strcspn(name, ".");
        value = json_object_getn(value, name, length);
    }
    return value;
}

static bool is_truthy(const json_t *value)
{
    return json_is_true(value) || json_array_size(value) || json_object_size(value) ||
           json_string_length(value) || json_number_value(value) != 0;
}

static const char *render(Rendering *rendering, const char *at, const Scope *scope,
                          const Tag *section);

static const char *render_section(Rendering *rendering, const Tag *tag, json_t *value,
                                  const Scope *scope)
{
    if (!rendering->out || is_truthy(value) == (tag->kind == '^')) {
        Rendering skipping = *rendering;
        skipping.out = NULL;
        return render(&skipping, tag->end, scope, tag);
    }
    if (tag->kind == '^' || !json_is_array(value))
        return render(rendering, tag->end, tag->kind == '^' ? scope : &(Scope){value, scope}, tag);
    const char *end = tag->end;
    for (size_t i = 0; i < json_array_size(value) && end; i++)
        end = render(rendering, tag->end, &(Scope){json_array_get(value, i), scope}, tag);
    return end;
}

static const char *render_value(const Rendering *rendering, const Tag *tag, const json_t *value)
{
    if (lb_json_text(value, MARKUP_KEY))
        g_string_append(rendering->out, lb_json_text(value, MARKUP_KEY));
    else if (json_is_string(value))
        lb_append_escaped(rendering->out, json_string_value(value));
    else if (json_is_integer(value))
        g_string_append(rendering->out, lb_number(json_integer_value(value)).text);
    else if (!json_is_null(value))
        return refuse(rendering, tag, "not text or a whole number");
    return tag->end;
}

static const char *render_tag(Rendering *rendering, const Tag *tag, const Scope *scope)
{
    bool is_section = tag->kind == '#' || tag->kind == '^';
    if (tag->kind == '!' || (!rendering->out && !is_section))
        return tag->end;
    if (tag->kind == '>') {
        Rendering partial = *rendering;
        partial.name = tag->name;
        partial.text = lb_template_text(rendering->own, tag->name);
        if (!partial.text)
            return refuse(rendering, tag, "no such template");
        return render(&partial, partial.text, scope, NULL) ? tag->end : NULL;
    }
    json_t *value = look_up(scope, tag->name);
    if (!value && rendering->out)
        return refuse_name(rendering, tag, scope);
    return is_section ? render_section(rendering, tag, value, scope)
                      : render_value(rendering, tag, value);
}

/* Returns what follows the end of `section`, or of the template; NULL on an error. */
static const char *render(Rendering *rendering, const char *at, const Scope *scope,
                          const Tag *section)
{
    Tag tag = {0};
    while (at && read_tag(at, &tag)) {
        if (rendering->out)
            g_string_append_len(rendering->out, at, tag.start - at);
        if (tag.kind == '/')
            return section && lb_same(section->name, tag.name)
                       ? tag.end
                       : refuse(rendering, &tag, "closes no open section");
        if (rendering->depth == MOST_DEPTH)
            return refuse(rendering, &tag, "sections and templates nest over 100 deep");
        rendering->depth++;
        at = render_tag(rendering, &tag, scope);
        rendering->depth--;
    }
    if (at && tag.start)
        return refuse(rendering, &(Tag){.start = tag.start, .name = "{{"}, "it is never closed");
    if (at && section)
        return refuse(rendering, section, "the section is never closed");
    if (at)
        g_string_append(rendering->out, at);
    return at;
}

bool lb_render_text(GString *out, const char *name, const char *text, json_t *view, GError **error)
{
    return render(&(Rendering){out, NULL, name, text, 0, error}, text, &(Scope){view, NULL},
                  NULL) != NULL;
}

bool lb_render(GString *out, const LbTemplateFolder *own, const char *name, json_t *view,
               GError **error)
{
    Rendering rendering = {out, own, name, lb_template_text(own, name), 0, error};
    return render(&rendering, rendering.text, &(Scope){view, NULL}, NULL) != NULL;
}
