#include "api/question.h"

#include "audit/fleet/owners.h"
#include "report/answers/patch.h"

bool lb_read_fail_on(const LbOptions *options, int *level, GError **error)
{
    return lb_options_choice(options, "fail-on", "error|warning|never", level, error);
}

bool lb_read_owner(LbBoard *board, const LbHistory *history, const LbOptions *options, bool **owned,
                   GError **error)
{
    *owned = NULL;
    if (!lb_options_has(options, "owner"))
        return true;
    g_autoptr(LbStrings) owners = lb_strings_new();
    LB_EACH (const char, given, lb_options_all(options, "owner"))
        g_ptr_array_add(owners, g_strstrip(lb_text_line(given)));
    *owned = lb_tests_owned_by(history, owners, error);
    if (!*owned)
        return false;
    int64_t count = 0;
    for (size_t test = 1; test < history->test_count; test++)
        count += (*owned)[test];
    g_autofree char *names = lb_strings_join(owners, " or ", 0);
    if (count)
        lb_notify(&board->notifier, LB_NOTICE_NOTE,
                  "only the tests of %s are shown; a lane's totals count all", names);
    else
        lb_notify(&board->notifier, LB_NOTICE_WARNING, "CODEOWNERS gives no test to %s", names);
    return true;
}

bool lb_read_format(const LbQuestion *question, const LbOptions *options, LbOutputFormat *format,
                    GError **error)
{
    int choice = LB_AS_TEXT;
    const char *choices =
        question->form->annotations ? "text|json|csv|markdown|github" : "text|json|csv|markdown";
    bool read = lb_options_choice(
        options, "format", question->form == &lb_patch_form ? "patch" : choices, &choice, error);
    *format = (LbOutputFormat)choice;
    return read;
}

bool lb_read_against(LbHistory *history, const LbOptions *options, const LbBuild **build,
                     GError **error)
{
    const char *name = lb_options_get(options, "against");
    *build = name ? lb_history_find_build(history, name, error) : NULL;
    if (*build && *build == history->build)
        return lb_fail(error, "--against names '%s', which is the build being read", name);
    return !name || *build;
}
