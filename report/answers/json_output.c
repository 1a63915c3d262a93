#include "report/answers/json_output.h"

enum { FLAGS = JSON_INDENT(2) | JSON_REAL_PRECISION(10) };

/* jansson gives each line's indent as a piece of its own, after a newline. */
static int append_as_element(const char *bytes, size_t size, void *text)
{
    g_string_append_len(text, bytes, (gssize)size);
    if (*bytes == '\n')
        g_string_append(text, "    ");
    return 0;
}

static void write_tests(FILE *out, const LbForm *form, const void *answer)
{
    g_autoptr(GString) text = g_string_new(NULL);
    size_t index = 0;
    for (json_t *test; !ferror(out) && (test = form->test_json(answer, index)); index++) {
        g_string_assign(text, index ? ",\n    " : "\n    ");
        json_dump_callback(test, append_as_element, text, FLAGS);
        (void)fputs(text->str, out);
        json_decref(test);
    }
    (void)fputs(index ? "\n  " : "", out);
}

void lb_write_json(FILE *out, const LbForm *form, const void *answer, const json_t *json)
{
    static const char opening[] = "\n  \"tests\": [";
    if (form->test_json) {
        g_autofree char *text = json_dumps(json, FLAGS);
        const char *rest = strstr(text, opening) + strlen(opening);
        (void)fwrite(text, 1, (size_t)(rest - text), out);
        write_tests(out, form, answer);
        (void)fputs(rest, out);
    } else {
        (void)json_dumpf(json, out, FLAGS);
    }
    (void)fputc('\n', out);
}
