#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"fail-on", "LEVEL", "Exit 1 on an unwaived error, or warning"},
    {"new-only", NULL, "Only what the previous build's audit did not have"},
    {0},
};

const Command audit_command = {
    .name = "audit",
    .arguments = "[PATH...]",
    .summary = "find what was not really tested",
    .description =
        "List findings: features never exercised, hollow passes, silent lanes, lost coverage\n"
        "and faulty directives. --format github writes annotations.",
    .examples = "  litboard audit results/ --tests llvm/sycl/test-e2e\n"
                "  litboard audit --new-only --fail-on error\n",
    .options = {own_options, owner_options, board_options, config_options, format_options,
                path_options},
    .run = ask,
};
