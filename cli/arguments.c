#include "cli/arguments.h"

#include "core/base/options.h"

const Option config_options[] = {
    {"config", "FILE", "The config (default: ./litboard.ini, if there is one)"},
    {0},
};

const Option board_options[] = {
    {"db", "FILE", "The database (default: $LITBOARD_DB, else ./litboard.db)"},
    {"branch", "NAME", "The branch (default: main)"},
    {"build", "NAME", "The build (default when reading: the branch's latest)"},
    {0},
};

const Option format_options[] = {
    {"format", "FORMAT", "text, json, csv or markdown"},
    {"all", NULL, "Leave nothing out of text and Markdown"},
    {"color", "WHEN", "auto, always or never"},
    {0},
};

const Option owner_options[] = {
    {"owner", "NAME", "Only the tests that CODEOWNERS gives to NAME; repeat for more"},
    {0},
};

const Option against_options[] = {
    {"against", "BUILD",
     "Compare with this build; BRANCH:BUILD if the name is on several branches"},
    {0},
};

const Option path_options[] = {
    {"lane", "NAME", "Put every PATH in this lane"},
    {"lane-by", "dir|file", "Name lanes after each file's folder, or after the file"},
    {"date", "WHEN", "The build's date (default: its name if that is a date, else now)"},
    {"revision", "[REPO=]SHA", "The commit that was tested; repeat for more repositories"},
    {"url", "JOB", "The CI job's address"},
    {"features", "FILE", "The lane's feature list or device listing"},
    {"device", "SELECTOR", "Which of the listed devices ran, such as level_zero:gpu"},
    {"mode", "MODE", "full, build-only or run-only"},
    {"partial", NULL, "The run was filtered on purpose"},
    {"tests", "DIR", "The test tree; repeat for more"},
    {"no-git", NULL, "Do not read the tree's git history for ages and renames"},
    {"attempt", "N", "These files are a retry (default: 1)"},
    {"replace", NULL, "These files replace stored ones of the same format and tests"},
    {0},
};

typedef struct {
    const Option *option;
    char **values;
    gboolean given;
} Slot;

char **parse_arguments(const Command *command, char **argv, LbOptions *options, GError **error)
{
    enum { MOST_OPTIONS = 40 };
    Slot slots[MOST_OPTIONS] = {{0}};
    GOptionEntry entries[MOST_OPTIONS + 2] = {{0}};
    size_t count = 0;
    /* File names are the one kind of value that GLib passes on without converting it. */
    for (size_t list = 0; list < G_N_ELEMENTS(command->options) && command->options[list]; list++) {
        for (const Option *option = command->options[list]; option->name; option++, count++) {
            slots[count].option = option;
            entries[count] = (GOptionEntry){
                option->name,
                lb_same(option->name, "output") ? 'o' : 0,
                0,
                option->argument ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                option->argument ? (void *)&slots[count].values : &slots[count].given,
                option->help,
                option->argument};
        }
    }
    g_auto(GStrv) rest = NULL;
    entries[count] = (GOptionEntry){
        G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rest, NULL, command->arguments};
    g_autofree char *program = g_strconcat("litboard ", command->name, NULL);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->description);
    g_option_context_set_description(context, examples);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) words = g_strdupv(argv);
    if (!g_option_context_parse_strv(context, &words, error))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (slots[i].given)
            lb_options_add(options, slots[i].option->name, NULL);
        LB_EACH_STRING (value, slots[i].values)
            lb_options_add(options, slots[i].option->name, value);
        g_strfreev(slots[i].values);
    }
    return rest ? g_steal_pointer(&rest) : g_new0(char *, 1);
}

bool expect_no_arguments(const Command *command, char **arguments, GError **error)
{
    return !*arguments ||
           lb_fail(error, "%s works on the database and takes no '%s'; run 'litboard ingest' first",
                   command->name, *arguments);
}
