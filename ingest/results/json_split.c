#include "ingest/results/json_split.h"

#include "core/base/text.h"
#include "ingest/io/bounds.h"

enum { LOOKAHEAD = 16 };

typedef struct {
    LbElementVisitor visit;
    void *data;
    GString *envelope, *element;
    GString *out; /* whichever of the two is being written */
    size_t elements;
    int depth, line, element_line;
    int hidden_lines; /* of the array, which the envelope lacks */
    bool in_string;
    char closer; /* of "tests" */
} Splitter;

static json_t *load(const GString *text, int first_line, bool keys_repeat, GError **error)
{
    json_error_t problem;
    size_t flags =
        JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY | (keys_repeat ? 0 : JSON_REJECT_DUPLICATES);
    json_t *value = json_loadb(text->str, text->len, flags, &problem);
    if (value)
        return value;
    enum json_error_code code = json_error_code(&problem);
    const char *summary = "not valid JSON";
    if (code == json_error_premature_end_of_input)
        summary = "cut short";
    else if (code == json_error_end_of_input_expected)
        summary = "data after the end of the document";
    lb_fail(error, "line %d: %s: %s", first_line + problem.line - 1, summary, problem.text);
    return NULL;
}

static int hex_escape(const char *at)
{
    int value = 0;
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        value = value * 16 + g_ascii_xdigit_value(at[i]);
    }
    return value;
}

static size_t copy_escape(GString *out, const char *at)
{
    enum { LENGTH = 6 };
    int unit = hex_escape(at);
    size_t length = unit < 0 ? 1U + (at[1] != '\0') : LENGTH;
    if (unit >= 0xd800 && unit < 0xdc00 && (hex_escape(at + LENGTH) & ~0x3ff) == 0xdc00)
        g_string_append_len(out, at, (gssize)(length *= 2));
    else if (unit >= 0xdc80 && unit <= 0xdcff) /* how Python keeps a stray byte */
        g_string_append_printf(out, "\\\\x%02X", unit & 0xff);
    else if (unit == 0 || (unit >= 0xd800 && unit < 0xe000))
        g_string_append_printf(out, "\\\\u%04X", unit);
    else
        g_string_append_len(out, at, (gssize)length);
    return length;
}

static size_t step_in_string(Splitter *splitter, const char *at)
{
    size_t plain = strcspn(at, "\"\\\t\r\n");
    if (plain) {
        g_string_append_len(splitter->out, at, (gssize)plain);
        return plain;
    }
    if (*at == '\\')
        return copy_escape(splitter->out, at);
    if (*at == '"') {
        g_string_append_c(splitter->out, '"');
        splitter->in_string = false;
    } else {
        g_string_append_printf(splitter->out, "\\u%04X", *at);
    }
    return 1;
}

static size_t non_number_length(const char *at)
{
    const char *word = at + (*at == '-');
    LB_EACH_STRING (spelling, ((const char *const[]){"infinity", "inf", "nan", NULL}))
        if (g_ascii_strncasecmp(word, spelling, strlen(spelling)) == 0)
            return (size_t)(word - at) + strlen(spelling);
    return 0;
}

static bool follows_tests_key(const GString *envelope)
{
    static const char key[] = "\"tests\"";
    size_t end = envelope->len;
    while (end && strchr(" \t\r\n:", envelope->str[end - 1]))
        end--;
    return end >= strlen(key) && lb_text_after(envelope->str + end - strlen(key), key);
}

/* A member of an object is loaded as an object of one. */
static json_t *load_element(Splitter *splitter, GError **error)
{
    if (splitter->closer == '}')
        g_string_append_c(g_string_prepend_c(splitter->element, '{'), '}');
    return load(splitter->element, splitter->element_line, false, error);
}

static bool visit_element(Splitter *splitter, json_t *value, GError **error)
{
    if (splitter->closer == ']')
        return splitter->visit(NULL, value, splitter->data, error);
    void *member = json_object_iter(value);
    if (!member)
        return lb_fail(error, "not valid JSON: a comma too many");
    return splitter->visit(json_object_iter_key(member), json_object_iter_value(member),
                           splitter->data, error);
}

static bool end_element(Splitter *splitter, char delimiter, GError **error)
{
    GString *element = splitter->element;
    if (delimiter == ',' || splitter->elements++ || element->str[strspn(element->str, " \t\r\n")]) {
        json_auto_t *value = load_element(splitter, error);
        if (!value)
            return false;
        if (!visit_element(splitter, value, error)) {
            g_prefix_error(error, "line %d: ", splitter->line);
            return false;
        }
        splitter->elements++;
    }
    g_string_truncate(element, 0);
    splitter->hidden_lines += splitter->line - splitter->element_line;
    splitter->element_line = splitter->line;
    if (delimiter != ',') {
        splitter->out = g_string_append_c(splitter->envelope, delimiter);
        splitter->depth--;
    }
    return true;
}

/* Returns the bytes used, or 0 on an error. */
static size_t step_outside_string(Splitter *splitter, const char *at, GError **error)
{
    char c = *at;
    if (c == ' ') {
        if (!splitter->out->len || !strchr("\n:", splitter->out->str[splitter->out->len - 1]))
            g_string_append_c(splitter->out, ' ');
        return strspn(at, " ");
    }
    if (g_ascii_isdigit(c)) {
        size_t digits = strspn(at, "0123456789.");
        g_string_append_len(splitter->out, at, (gssize)digits);
        return digits;
    }
    if (splitter->out == splitter->element && splitter->depth == 2 &&
        (c == ',' || c == splitter->closer))
        return end_element(splitter, c, error);
    size_t non_number =
        c == '-' || c == 'N' || c == 'n' || c == 'I' || c == 'i' ? non_number_length(at) : 0;
    if (non_number) {
        g_string_append(splitter->out, "null");
        return non_number;
    }
    bool opens_tests = (c == '[' || c == '{') && splitter->depth == 1 &&
                       splitter->out == splitter->envelope && follows_tests_key(splitter->envelope);
    g_string_append_c(splitter->out, c);
    splitter->line += c == '\n' && splitter->line < G_MAXINT / 2;
    splitter->in_string = c == '"';
    splitter->depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (opens_tests) {
        splitter->closer = c == '[' ? ']' : '}';
        splitter->out = splitter->element;
        splitter->element_line = splitter->line;
    }
    return 1;
}

json_t *lb_json_split(LbStream *text, bool keys_repeat, LbElementVisitor visit, void *data,
                      GError **error)
{
    g_autoptr(GString) envelope = g_string_new(NULL);
    g_autoptr(GString) element = g_string_new(NULL);
    Splitter splitter = {.visit = visit,
                         .data = data,
                         .envelope = envelope,
                         .element = element,
                         .out = envelope,
                         .line = 1};
    for (size_t size = 1; size;) {
        const char *bytes = lb_stream_peek(text, (size_t)LOOKAHEAD * 2, &size);
        size_t used = 0, step;
        for (size_t safe = text->ended ? size : size - LOOKAHEAD; used < safe; used += step) {
            step = splitter.in_string ? step_in_string(&splitter, bytes + used)
                                      : step_outside_string(&splitter, bytes + used, error);
            if (!step)
                return NULL;
        }
        lb_stream_skip(text, used);
        if (splitter.out->len > LB_LARGEST_VALUE) {
            lb_fail(error, "line %d: one value is larger than the limit of %zu MiB", splitter.line,
                    LB_LARGEST_VALUE / LB_MIB);
            return NULL;
        }
    }
    if (splitter.out == element) {
        /* Bad quoting looks like an early end from here; jansson finds the true place. */
        if (splitter.closer == '}')
            g_string_prepend_c(element, '{');
        json_auto_t *last = load(element, splitter.element_line, false, error);
        if (last)
            lb_fail(error, "line %d: cut short inside \"tests\"", splitter.line);
        return NULL;
    }
    return load(envelope, 1 + splitter.hidden_lines, keys_repeat, error);
}
