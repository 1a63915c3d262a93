#include "cli/arguments.h"
#include "cli/run.h"

static const Option own_options[] = {
    {"older-than", "AGE", "Remove builds older than this, such as 90d"},
    {"keep", "N", "Remove all but each branch's last N builds"},
    {"logs-older-than", "AGE", "Remove failures' output older than this"},
    {"idle-branches", "AGE", "Remove whole branches that had no build for this long"},
    {"lane", "NAME", "Remove this wrong lane, or with --build its one run"},
    {"dry-run", NULL, "Only say what would go"},
    {0},
};

static int run(const Command *command, char **arguments, LbOptions *options, GError **error)
{
    return expect_no_arguments(command, arguments, error)
               ? ask_board(LB_ACCESS_WRITE, command, options, error)
               : EXIT_BAD_INPUT;
}

const Command prune_command = {
    .name = "prune",
    .arguments = NULL,
    .summary = "remove old or wrong runs, or old logs",
    .description =
        "Remove runs or logs, and give the space back. Ages count back from each branch's\n"
        "latest build. Builds that the config names under [prune] are kept.\n"
        "With --idle-branches, --branch is a glob; main, master, trunk and release* stay.",
    .examples = "  litboard prune --older-than 365d --logs-older-than 30d --dry-run\n"
                "  litboard prune --keep 90\n"
                "  litboard prune --idle-branches 30d --branch 'pr/*'\n"
                "  litboard prune --build 2026-12-25 --lane cuda\n",
    .options = {own_options, board_options, config_options, format_options},
    .run = run,
};
