/* What the commands share: opening a board, and printing what comes of it. */
#pragma once

#include "cli/command.h"

/* The commands' usual shapes. With paths they work in memory; without, on the database. */
int ask(const Command *command, char **paths, LbOptions *options, GError **error);
int write_product(const Command *command, char **paths, LbOptions *options, GError **error);
int ask_board(LbAccess access, const Command *command, LbOptions *options, GError **error);

/* Prints the board's notices on standard error. */
LbBoard *open_board(LbAccess access, const LbOptions *options, GError **error);
/* False only if nothing more can be done. Sets `status` if some files were refused. */
bool ingest_paths(LbBoard *board, char **paths, const LbOptions *options, int *status,
                  GError **error);
void print_notice(LbNotice level, const char *text, void *unused);
