#include "cli/arguments.h"
#include "cli/run.h"
#include "core/base/text.h"

#include <locale.h>
#include <signal.h>

extern const Command ingest_command, report_command, matrix_command, audit_command, why_command,
    lint_command, disables_command, diff_command, triage_command, trend_command, whatif_command,
    ready_command, runs_command, prune_command, export_command;

static const Command *const commands[] = {
    &ingest_command, &report_command,   &matrix_command, &audit_command,  &why_command,
    &lint_command,   &disables_command, &diff_command,   &triage_command, &trend_command,
    &whatif_command, &ready_command,    &runs_command,   &prune_command,  &export_command,
};

static void print_overview(FILE *out)
{
    g_autoptr(GString) text = g_string_new(
        "Usage: litboard COMMAND [OPTION...]\n\n"
        "What did we really test, on which device, and can we release?\n\nCommands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    g_string_append(
        text,
        "\nExamples:\n"
        "  litboard report results/ -o site    one night, a folder for each lane, no database\n"
        "  litboard ingest results/ --build 2026-12-25 && litboard ready\n\n"
        "Exit status: 0 fine; 1 not ready, or findings at --fail-on; 2 bad input or usage;\n"
        "3 insufficient evidence.\n\n"
        "'litboard COMMAND --help' has a command's options; 'litboard --version' the version.\n");
    (void)fputs(text->str, out);
}

static int run(char **argv, GError **error)
{
    const char *suggestion = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (lb_text_distance(argv[0], commands[i]->name) <= 2 && !suggestion)
            suggestion = commands[i]->name;
        if (!lb_same(argv[0], commands[i]->name))
            continue;
        g_autoptr(LbOptions) options = lb_options_new();
        g_autoptr(GError) misuse = NULL;
        g_auto(GStrv) arguments = parse_arguments(commands[i], argv, options, &misuse);
        if (arguments)
            return commands[i]->run(commands[i], arguments, options, error);
        lb_fail(error, "%s; see 'litboard %s --help'", misuse->message, argv[0]);
        return EXIT_BAD_INPUT;
    }
    if (suggestion)
        lb_fail(error, "there is no command '%s'; did you mean '%s'?", argv[0], suggestion);
    else
        lb_fail(
            error,
            "there is no command '%s'; the command comes first, and 'litboard --help' lists them",
            argv[0]);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    /* A limit on file size should be an error that names the file, not a death. */
    (void)signal(SIGXFSZ, SIG_IGN);
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (lb_same(argv[1], "--version"))
        return printf("litboard %s\n", lb_version()) < 0 ? EXIT_BAD_INPUT : 0;
    bool wants_help =
        lb_same(argv[1], "--help") || lb_same(argv[1], "-h") || lb_same(argv[1], "help");
    if (wants_help && argc == 2) {
        print_overview(stdout);
        return 0;
    }
    g_autoptr(GError) error = NULL;
    int status = run(wants_help ? (char *[]){argv[2], "--help", NULL} : argv + 1, &error);
    if (error)
        lb_notify(&(LbNotifier){.listener = print_notice}, LB_NOTICE_ERROR, "%s", error->message);
    return status;
}
