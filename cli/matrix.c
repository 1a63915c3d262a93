#include "cli/arguments.h"
#include "cli/run.h"

const Command matrix_command = {
    .name = "matrix",
    .arguments = "[PATH...]",
    .summary = "tests by lanes",
    .description = "Show each lane's totals, then the tests that failed or differ between lanes.\n"
                   "JSON, CSV and --all have every test.",
    .examples = "  litboard matrix results/\n"
                "  litboard matrix --format csv > matrix.csv\n",
    .options = {owner_options, board_options, config_options, format_options, path_options},
    .run = ask,
};
