#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"base", "BRANCH[:BUILD]", "What the change is set against (default: main's latest build)"},
    {0},
};

const Command triage_command = {
    .name = "triage",
    .arguments = "[PATH...]",
    .summary = "which failures a change brought",
    .description =
        "Set a change's results against the stored base, and class each failure as new, "
        "inherited,\n"
        "flaky, known-issue or unknown. It stores nothing. Exits 1 for a new failure or lost\n"
        "coverage, else 3 for an unknown failure or an incomplete run.",
    .examples = "  litboard triage results/ --format markdown\n"
                "  litboard triage results/ --base release:v6.1 --partial\n",
    .options = {own_options, board_options, config_options, format_options, path_options},
    .run = ask,
    .reads_paths_beside_database = true,
};
