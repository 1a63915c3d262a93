#include "cli/arguments.h"
#include "cli/run.h"
#include "core/base/options.h"

static const Option own_options[] = {
    {"features", "FILE...", "Lanes' feature lists or device listing, to know real names by"},
    {"fail-on", "LEVEL", "Exit 1 on an unwaived error (the default), warning, or never"},
    {"since", "REF", "Report only what has come since the branch left this git revision"},
    {"no-git", NULL, "Do not read the tree's git history for ages"},
    {0},
};

static int run(const Command *command, char **arguments, LbOptions *options, GError **error)
{
    /* A shell's glob after --features leaves all but the first file among the arguments. */
    for (char **argument = arguments; *argument; argument++) {
        bool is_list =
            lb_options_has(options, "features") && g_file_test(*argument, G_FILE_TEST_IS_REGULAR);
        lb_options_add(options, is_list ? "features" : "tests", *argument);
    }
    return ask_board(LB_ACCESS_MEMORY, command, options, error);
}

const Command lint_command = {
    .name = "lint",
    .arguments = "DIR",
    .summary = "check a test tree, with no results",
    .description = "Check a lit test tree's directives, and print file:line: as a compiler does.\n"
                   "--format github writes annotations, and --format patch corrects misspellings.",
    .examples =
        "  litboard lint llvm/sycl/test-e2e\n"
        "  litboard lint tests --since origin/main --format github\n"
        "  litboard lint tests --features cuda/features.txt hip/features.txt --fail-on warning\n",
    .options = {own_options, config_options, format_options},
    .run = run,
};
