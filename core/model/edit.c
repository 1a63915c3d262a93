#include "core/model/edit.h"

static void free_edit(void *data)
{
    LbEdit *edit = data;
    g_free(edit->file);
    g_free(edit->from);
    g_free(edit->to);
    g_free(edit);
}

GPtrArray *lb_edits_new(void)
{
    return g_ptr_array_new_with_free_func(free_edit);
}

void lb_edits_add(GPtrArray *edits, LbEdit edit)
{
    edit.file = g_strdup(edit.file);
    edit.from = g_strdup(edit.from);
    edit.to = g_strdup(edit.to);
    g_ptr_array_add(edits, g_memdup2(&edit, sizeof edit));
}
