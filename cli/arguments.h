/* The options that commands share, and reading a command's words. */
#pragma once

#include "cli/command.h"

/* Lists that several commands share. */
extern const Option config_options[], board_options[], format_options[], owner_options[],
    against_options[], path_options[];

/* Fills `options`, and returns the other arguments. Prints the help and exits if it is asked for.
 */
char **parse_arguments(const Command *command, char **argv, LbOptions *options, GError **error);
/* Fails unless the list is empty. */
bool expect_no_arguments(const Command *command, char **arguments, GError **error);
