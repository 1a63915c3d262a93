#include "cli/arguments.h"
#include "cli/run.h"

const Command ready_command = {
    .name = "ready",
    .arguments = "[PATH...]",
    .summary = "the release verdict",
    .description = "Judge one build: READY (exit 0), NOT READY (1) or INSUFFICIENT EVIDENCE (3).",
    .examples = "  litboard ready\n"
                "  litboard ready --build v6.2-rc2 --against v6.1 --format markdown\n",
    .options = {against_options, board_options, config_options, format_options, path_options},
    .run = ask,
};
