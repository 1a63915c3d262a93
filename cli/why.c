#include "cli/arguments.h"
#include "cli/run.h"

static int run(const Command *command, char **arguments, LbOptions *options, GError **error)
{
    lb_options_add(options, "name", *arguments);
    return ask(command, arguments + (*arguments != NULL), options, error);
}

const Command why_command = {
    .name = "why",
    .arguments = "NAME [PATH...]",
    .summary = "explain one test, feature or tracker, lane by lane",
    .description =
        "Explain a test, a feature or a tracker, lane by lane. NAME may be a part of the name.\n"
        "--all adds failures' output. For a failing test, --format markdown is a bug report.",
    .examples = "  litboard why fp64\n"
                "  litboard why stream.cpp results/\n",
    .options = {board_options, config_options, format_options, path_options},
    .run = run,
};
