/* Usage: findings PATH... Reads test results into memory and lists what was not really tested. */
#include <litboard/litboard.h>

int main(int argc, char **argv)
{
    if (argc < 2) {
        g_printerr("Usage: findings PATH...\n");
        return 2;
    }

    g_autoptr(GError) error = NULL;
    g_autoptr(LbBoard) board = lb_board_open(LB_ACCESS_MEMORY, NULL, &error);
    g_autoptr(LbAnswer) audit = NULL;

    if (board && lb_board_ingest(board, (const char *const *)argv + 1, NULL, &error))
        audit = lb_board_ask(board, "audit", NULL, &error);
    if (!audit) {
        g_printerr("%s\n", error->message);
        return 2;
    }
    for (size_t i = 0; i < lb_answer_finding_count(audit); i++)
        printf("%s: %s\n", lb_answer_finding_text(audit, i, "rule"),
               lb_answer_finding_text(audit, i, "message"));
    return 0;
}
