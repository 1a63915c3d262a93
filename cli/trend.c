#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"output", "FILE", "The chart: FILE.svg, FILE.png or FILE.pdf"},
    {"metric", "NAME", "What to draw; repeat for more (default: executed, failed, unsupported)"},
    {"lane", "NAME", "A line for this lane; repeat, or use a glob (default: the fleet's total)"},
    {"last", "N", "Only the last N builds"},
    {0},
};

const Command trend_command = {
    .name = "trend",
    .arguments = NULL,
    .summary = "draw a measure over time",
    .description =
        "Draw a chart as SVG, PNG or PDF. The metrics are executed, failed, unsupported,\n"
        "hollow, pass-rate, duration and feature:NAME.",
    .examples = "  litboard trend -o trend.svg\n"
                "  litboard trend -o rate.png --metric pass-rate --lane '*' --last 30\n"
                "  litboard trend -o fp64.pdf --metric feature:fp64\n",
    .options = {own_options, board_options, config_options},
    .run = write_product,
};
