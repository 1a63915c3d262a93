#include "cli/arguments.h"
#include "cli/run.h"

const Command diff_command = {
    .name = "diff",
    .arguments = "[PATH...]",
    .summary = "what changed since the previous run",
    .description =
        "Show what regressed, was fixed, was silenced, stopped running or moved, against each\n"
        "lane's previous complete run; then failures by cause, and flaky and slower tests.",
    .examples = "  litboard diff\n"
                "  litboard diff --build v6.2-rc1 --against v6.1\n",
    .options = {against_options, owner_options, board_options, config_options, format_options,
                path_options},
    .run = ask,
};
