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
    const Option *options[6];
    int (*run)(const Command *command, char **arguments, LbOptions *options, GError **error);
    bool reads_paths_beside_database, reads_tree_beside_database;
};
