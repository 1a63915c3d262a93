#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"lane", "NAME", "Only this lane"},
    {0},
};

const Command runs_command = {
    .name = "runs",
    .arguments = NULL,
    .summary = "list what is stored, and from which files",
    .description = "List the stored runs of every branch, with their files.",
    .examples = "  litboard runs\n"
                "  litboard runs --lane cuda --format json\n",
    .options = {own_options, board_options, config_options, format_options},
    .run = ask,
};
