#include "report/template.h"

static char *render(const char *text, GError **error)
{
    json_auto_t *view = json_pack("{s:s, s:i, s:[ss], s:{s:s}, s:[], s:o}", "name",
                                  "<a href='x'>&\"", "count", 1270, "list", "a", "b", "outer",
                                  "inner", "deep", "empty", "chart", lb_markup("<svg/>"));
    g_autoptr(GString) out = g_string_new(NULL);
    return lb_render_text(out, "page.html", text, view, error) ? g_strdup(out->str) : NULL;
}

static void test_values_are_escaped_unless_they_are_markup(void)
{
    g_autofree char *text = render("{{name}} {{chart}} {{count}}", NULL);
    g_assert_cmpstr(text, ==, "&lt;a href=&apos;x&apos;&gt;&amp;&quot; <svg/> 1,270");
}

static void test_sections_repeat_invert_and_see_outward(void)
{
    g_autofree char *text = render(
        "{{#list}}{{.}}:{{outer.inner}} {{/list}}{{^empty}}none{{/empty}}{{#empty}}{{x}}{{/empty}}",
        NULL);
    g_assert_cmpstr(text, ==, "a:deep b:deep none");
}

static void test_mistakes_name_their_line(void)
{
    static const char *const cases[][2] = {
        {"\n{{#lst}}{{/lst}}", "page.html:2: the names here are chart, count, empty, list, name, "
                               "outer; this is none: 'lst'"},
        {"a\n\n{{name}", "page.html:3: it is never closed: '{{'"},
        {"{{#list}}", "page.html:1: the section is never closed: 'list'"},
        {"{{> nothing}}", "page.html:1: no such template: 'nothing'"},
        {"{{list}}", "page.html:1: not text or a whole number: 'list'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(render(cases[i][0], &error));
        g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/template/escaping", test_values_are_escaped_unless_they_are_markup);
    g_test_add_func("/template/sections", test_sections_repeat_invert_and_see_outward);
    g_test_add_func("/template/mistakes", test_mistakes_name_their_line);
    return g_test_run();
}
