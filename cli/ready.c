#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"against", "BUILD",
     "Compare with this build; BRANCH:BUILD if the name is on several branches"},
    {0},
};

const Command ready_command = {
    .name = "ready",
    .arguments = "[PATH...]",
    .summary = "the release verdict",
    .description = "Judge one build: READY (exit 0), NOT READY (1) or INSUFFICIENT EVIDENCE (3).",
    .examples = "  litboard ready\n"
                "  litboard ready --build v6.2-rc2 --against v6.1 --format markdown\n",
    .options = {own_options, board_options, config_options, format_options, path_options},
    .run = ask,
};
