#include "cli/arguments.h"
#include "cli/run.h"
#include "core/base/options.h"

static const Option own_options[] = {
    {"output", "DIR", "Write a file for each run (default: one stream to standard output)"},
    {0},
};

static int run(const Command *command, char **arguments, LbOptions *options, GError **error)
{
    if (!lb_options_has(options, "output"))
        lb_options_add(options, "output", "-");
    return write_product(command, arguments, options, error);
}

const Command export_command = {
    .name = "export",
    .arguments = NULL,
    .summary = "write history as JSON Lines",
    .description =
        "Write every branch's history as JSON Lines, which 'litboard ingest' reads back whole.\n"
        "--branch and --build narrow it; without them nothing is left out.",
    .examples = "  litboard export -o history/\n"
                "  litboard export --build 2026-12-25 | litboard ingest - --db other.db\n",
    .options = {own_options, board_options, config_options},
    .run = run,
};
