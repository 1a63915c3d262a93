/* How a process ended, in words. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* "Segmentation fault (SIGSEGV)" for -11 or a shell's 139, "Access violation (0xC0000005)" for
 * Windows' code, signed or not, and "Exit Code: 3" for a plain one. */
char *lb_exit_status_words(int64_t status);

/* Killed by a signal or a Windows exception. A broken pipe is only the result of another's end. */
bool lb_exit_status_is_crash(int64_t status);
