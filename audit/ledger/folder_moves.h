/* Folders that moved whole, found from names alone. */
#pragma once

#include "core/base/base.h"

/* `gone` and `came` hold tests' names, and `stayed` those of the tests that are in both runs. Calls
 * `pair` for each test of a folder that has gone, if one new folder holds most of its paths. */
void lb_find_folder_moves(const GPtrArray *gone, const GPtrArray *came, const GPtrArray *stayed,
                          void (*pair)(const char *from, const char *to, void *data), void *data);
