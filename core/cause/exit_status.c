#include "core/cause/exit_status.h"

#include <glib.h>
#include <inttypes.h>

enum { BROKEN_PIPE = 13, SHELL_SIGNAL_BASE = 128 };

/* By Linux's numbers, whichever machine reads the results. */
static const char *const signals[] = {
    [1] = "Hangup (SIGHUP)",
    [2] = "Interrupt (SIGINT)",
    [3] = "Quit (SIGQUIT)",
    [4] = "Illegal instruction (SIGILL)",
    [5] = "Trace/breakpoint trap (SIGTRAP)",
    [6] = "Aborted (SIGABRT)",
    [7] = "Bus error (SIGBUS)",
    [8] = "Floating point exception (SIGFPE)",
    [9] = "Killed (SIGKILL)",
    [11] = "Segmentation fault (SIGSEGV)",
    [BROKEN_PIPE] = "Broken pipe (SIGPIPE)",
    [14] = "Alarm clock (SIGALRM)",
    [15] = "Terminated (SIGTERM)",
    [24] = "CPU time limit exceeded (SIGXCPU)",
    [25] = "File size limit exceeded (SIGXFSZ)",
    [31] = "Bad system call (SIGSYS)",
};

static const struct {
    uint32_t code;
    const char *words;
} windows_codes[] = {
    {0x80000002, "Datatype misalignment"},
    {0x80000003, "Breakpoint"},
    {0xC0000005, "Access violation"},
    {0xC0000006, "In-page error"},
    {0xC0000008, "Invalid handle"},
    {0xC0000017, "Out of memory"},
    {0xC000001D, "Illegal instruction"},
    {0xC000007B, "Invalid image format"},
    {0xC000008C, "Array bounds exceeded"},
    {0xC000008E, "Floating point division by zero"},
    {0xC0000090, "Invalid floating point operation"},
    {0xC0000094, "Integer division by zero"},
    {0xC0000095, "Integer overflow"},
    {0xC0000096, "Privileged instruction"},
    {0xC00000FD, "Stack overflow"},
    {0xC0000135, "DLL not found"},
    {0xC0000139, "Entry point not found"},
    {0xC000013A, "Interrupted by Ctrl+C"},
    {0xC0000142, "DLL initialization failed"},
    {0xC0000374, "Heap corruption"},
    {0xC0000409, "Abort or stack buffer overrun"},
    {0xC0000417, "Invalid C runtime parameter"},
    {0xC0000420, "Assertion failure"},
    {0xC0000602, "Fail-fast exception"},
    {0xE06D7363, "Uncaught C++ exception"},
};

static const char *signal_words(int64_t status)
{
    const int64_t count = G_N_ELEMENTS(signals);
    if (status < 0 && status > -count)
        return signals[-status];
    if (status > SHELL_SIGNAL_BASE && status < SHELL_SIGNAL_BASE + count)
        return signals[status - SHELL_SIGNAL_BASE];
    return NULL;
}

static const char *windows_words(int64_t status)
{
    if (status < INT32_MIN || status > UINT32_MAX)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(windows_codes); i++)
        if (windows_codes[i].code == (uint32_t)status)
            return windows_codes[i].words;
    return (uint32_t)status >> 28 == 0xC ? "Windows exception" : NULL;
}

char *lb_exit_status_words(int64_t status)
{
    if (signal_words(status))
        return g_strdup(signal_words(status));
    if (windows_words(status))
        return g_strdup_printf("%s (0x%08" PRIX32 ")", windows_words(status), (uint32_t)status);
    return g_strdup_printf("Exit Code: %" PRId64, status);
}

bool lb_exit_status_is_crash(int64_t status)
{
    const char *words = signal_words(status);
    return words ? words != signals[BROKEN_PIPE] : windows_words(status) != NULL;
}
