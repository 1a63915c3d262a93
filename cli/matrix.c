#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"slowest", "N", "List each lane's N slowest tests instead"},
    {0},
};

const Command matrix_command = {
    .name = "matrix",
    .arguments = "[PATH...]",
    .summary = "tests by lanes",
    .description = "Show each lane's totals, then the tests that failed or differ between lanes.\n"
                   "JSON, CSV and --all have every test.",
    .examples = "  litboard matrix results/\n"
                "  litboard matrix --format csv > matrix.csv\n",
    .options = {own_options, owner_options, board_options, config_options, format_options,
                path_options},
    .run = ask,
};
