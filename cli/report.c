#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"output", "DIR", "The folder to write"},
    {"title", "TEXT", "The site's title"},
    {"single-file", NULL, "One HTML file with everything in it, for mail"},
    {"templates", "DIR", "Templates that replace the built-in ones, and added style sheets"},
    {"allow-missing", NULL, "If --build is not stored, publish it as a build in which no lane ran"},
    {0},
};

const Command report_command = {
    .name = "report",
    .arguments = "[PATH...]",
    .summary = "write the static site",
    .description = "Write the site: DIR/index.html and its pages, with summary.md and badge.svg.\n"
                   "With PATH it reads those results and touches no database.",
    .examples = "  litboard report results/ -o site\n"
                "  litboard report -o site --title \"SYCL nightly\" --against v6.1\n"
                "  litboard report --single-file -o nightly.html\n",
    .options = {own_options, against_options, board_options, config_options, path_options},
    .run = write_product,
};
