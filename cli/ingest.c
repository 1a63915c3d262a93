#include "cli/arguments.h"
#include "cli/run.h"

static int run(G_GNUC_UNUSED const Command *command, char **arguments, LbOptions *options,
               GError **error)
{
    int status = 0;
    g_autoptr(LbBoard) board = open_board(LB_ACCESS_WRITE, options, error);
    return board && ingest_paths(board, arguments, options, &status, error) ? status
                                                                            : EXIT_BAD_INPUT;
}

const Command ingest_command = {
    .name = "ingest",
    .arguments = "PATH...",
    .summary = "store results in the database",
    .description =
        "Store results. A PATH is a file, a folder, an archive, or - for standard input.\n"
        "A folder's subfolders are lanes, and folders named as dates are builds.",
    .examples = "  litboard ingest results/ --build 2026-12-25 --tests llvm/sycl/test-e2e\n"
                "  litboard ingest e2e.log --lane cuda --build 2026-12-25 --revision 1a2b3c4\n"
                "  litboard ingest retry.json --lane cuda --build 2026-12-25 --attempt 2\n",
    .options = {board_options, config_options, path_options},
    .run = run,
};
