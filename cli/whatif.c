#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"drop-lane", "LANE", "Suppose that this lane is gone; repeat for more"},
    {"add-lane", "LANE=FILE", "Suppose a lane with this feature list or device listing"},
    {"change", "DIR", "Suppose this edited test tree"},
    {"minimal", NULL, "Find the fewest lanes that keep every test and feature"},
    {"fail-on", "LEVEL", "Exit 1 if the fleet (error), or any lane (warning), would lose a test"},
    {0},
};

const Command whatif_command = {
    .name = "whatif",
    .arguments = "[PATH...]",
    .summary = "predict the effect of other lanes or edited tests",
    .description = "Show what the fleet would gain or lose. No test is run.",
    .examples = "  litboard whatif --drop-lane cuda\n"
                "  litboard whatif --add-lane pvc=sycl-ls.txt\n"
                "  litboard whatif --change llvm/sycl/test-e2e --fail-on error\n"
                "  litboard whatif --minimal\n",
    .options = {own_options, board_options, config_options, format_options, path_options},
    .run = ask,
};
