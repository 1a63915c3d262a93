#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"by", "tracker|test|lane", "How to group them (default: tracker)"},
    {"closed", "FILE", "The closed trackers: an address or a number on each line"},
    {"retry", NULL, "Only those that are worth trying again"},
    {"passed", "PATH", "The results of a trial with the patch; repeat for more"},
    {0},
};

const Command disables_command = {
    .name = "disables",
    .arguments = "[PATH...]",
    .summary = "list the disables, and write patches that lift them",
    .description =
        "List every UNSUPPORTED, XFAIL and sentinel. --format patch lifts them for a trial; with\n"
        "--passed, only where the trial passed. A patch applies in --tests DIR, which litboard\n"
        "never edits.",
    .examples = "  litboard disables --by lane\n"
                "  litboard disables --retry --closed closed.txt --tests tests --format patch\n"
                "  litboard disables --tests tests --passed trial/ --format patch\n",
    .options = {own_options, board_options, config_options, format_options, path_options},
    .run = ask,
    .reads_tree_beside_database = true,
};
