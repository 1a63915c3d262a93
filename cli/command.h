/* A command: its help, its options, and how it uses the library. */
#pragma once

#include <litboard/litboard.h>

enum { EXIT_BAD_INPUT = 2 };

typedef struct {
    const char *name;
    const char *argument; /* NULL for a switch */
    const char *help;
} Option;

typedef struct Command Command;

struct Command {
    const char *name, *arguments, *summary, *description, *examples;
    /* Each list ends with an option that has no name. */
    const Option *options[5];
    int (*run)(const Command *command, char **arguments, LbOptions *options, GError **error);
};

extern const Command ingest_command, report_command, matrix_command, audit_command, why_command,
    lint_command, diff_command, trend_command, whatif_command, ready_command, runs_command,
    prune_command, export_command;

/* Lists that several commands share. */
extern const Option config_options[], board_options[], format_options[], path_options[];

/* Fills `options`, and returns the other arguments. Prints the help and exits if it is asked for.
 */
char **parse_arguments(const Command *command, char **argv, LbOptions *options, GError **error);

/* The commands' usual shapes. With paths they work in memory; without, on the database. */
int ask(const Command *command, char **paths, LbOptions *options, GError **error);
int write_product(const Command *command, char **paths, LbOptions *options, GError **error);
int ask_board(LbAccess access, const Command *command, LbOptions *options, GError **error);
/* Fails unless the list is empty. */
bool expect_no_arguments(const Command *command, char **arguments, GError **error);

/* Prints the board's notices on standard error. */
LbBoard *open_board(LbAccess access, const LbOptions *options, GError **error);
/* False only if nothing more can be done. Sets `status` if some files were refused. */
bool ingest_paths(LbBoard *board, char **paths, const LbOptions *options, int *status,
                  GError **error);
void print_notice(LbNotice level, const char *text, void *unused);
