#include "audit/rules/owned_findings.h"

typedef struct {
    const LbHistory *history;
    const bool *owned;
} Owned;

static bool is_owned(const void *name, const void *data)
{
    const Owned *owned = data;
    return owned->owned[lb_store_test_id(owned->history->store, name)];
}

static bool is_in_owned_test(const void *place, const void *owned)
{
    return ((const LbPlace *)place)->shared_file || is_owned(((const LbPlace *)place)->test, owned);
}

/* A line of evidence about one test starts with its name, or with its place. */
static bool is_not_of_others(const void *evidence, const void *others)
{
    g_autofree char *start = g_strdup(evidence);
    for (char *end = start; (end = strpbrk(end, ": ")); end++) {
        char separator = *end;
        *end = '\0';
        if (g_hash_table_contains((GHashTable *)others, start))
            return false;
        *end = separator;
    }
    return true;
}

static gboolean is_others_id(void *test, G_GNUC_UNUSED void *value, void *owned)
{
    return !((const Owned *)owned)->owned[GPOINTER_TO_UINT(test)];
}

static void narrow_finding(LbFinding *finding, const Owned *owned)
{
    if (!g_hash_table_foreach_remove(finding->test_ids, is_others_id, (void *)owned))
        return;
    g_autoptr(GHashTable) others = lb_table_new(NULL);
    LB_EACH (const char, test, finding->tests)
        if (!is_owned(test, owned))
            g_hash_table_add(others, g_strdup(test));
    LB_EACH (const LbPlace, place, finding->places)
        if (!is_in_owned_test(place, owned))
            g_hash_table_add(others, g_strdup(place->file));
    lb_array_keep(finding->remarks, is_not_of_others, others);
    lb_array_keep(finding->evidence, is_not_of_others, others);
    lb_array_keep(finding->places, is_in_owned_test, owned);
    lb_array_keep(finding->tests, is_owned, owned);
    lb_array_keep(finding->unwaived_tests, is_owned, owned);
    finding->waived = !finding->unwaived_tests->len;
    lb_finding_find_owners(finding, owned->history);
    lb_finding_say(finding, "%s (shown: the owner's %s)", finding->message,
                   lb_finding_tests(finding).text);
}

size_t lb_audit_keep_owned(LbAuditAnswer *answer, const LbWindow *window, const bool *owned)
{
    Owned context = {window->history, owned};
    size_t ownerless = 0;
    LB_EACH (LbFinding, finding, answer->findings) {
        ownerless += !finding->tests->len;
        narrow_finding(finding, &context);
    }
    lb_array_keep(answer->findings, lb_finding_has_tests, NULL);
    lb_array_keep(answer->never_ran, is_owned, &context);
    answer->tests = 0;
    LB_EACH_TEST (test, window->tests)
        answer->tests += owned[test];
    return ownerless;
}
