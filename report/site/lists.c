/* A script unpacks to {id: text}. A text's lines are the title, the noun, the columns, and then
 * each cell. templates/list.js reads them. */
#include "report/site/lists.h"

#include "report/site/links.h"

enum { ID_LENGTH = 12, FULL_SCRIPT = 512 * 1024, MOST_ROWS = 100 * 1000 };

struct LbLists {
    json_t *index;
    LbPacker *packer;
    GString *script; /* the one that is being filled */
    int64_t packed;  /* how many came before it */
};

LbLists *lb_lists_new(void)
{
    return g_memdup2(&(LbLists){json_object(), lb_packer_new("lists"), g_string_new(NULL), 0},
                     sizeof(LbLists));
}

void lb_lists_free(LbLists *lists)
{
    json_decref(lists->index);
    g_string_free(lists->script, true);
    g_free(lists);
}

void lb_list_cell(GString *cells, const char *text)
{
    size_t start = cells->len;
    g_string_append(cells, text ? text : "");
    for (char *at = cells->str + start; (at = strchr(at, '\n'));)
        *at = ' ';
    g_string_append_c(cells, '\n');
}

void lb_list_text_cell(GString *cells, const void *text)
{
    lb_list_cell(cells, text);
}

json_t *lb_list_text_view(G_GNUC_UNUSED const LbSite *site, const void *text)
{
    return json_string(text);
}

static json_t *test_view(const LbSite *site, const void *test)
{
    json_t *view = json_pack("{s:s}", "test", test);
    lb_view_take_href(view, "href", lb_test_href(site, test));
    return view;
}

const LbListForm lb_test_list = {"tests", "test", "Test", lb_list_text_cell, test_view};

static void end_script(LbLists *lists)
{
    lb_packer_add(lists->packer, g_string_append_c(lists->script, '}'));
    lists->script = g_string_new(NULL);
    lists->packed++;
}

static void keep(LbLists *lists, const char *id, const GString *text)
{
    g_string_append_printf(lists->script, "%c\"%s\":", lists->script->len ? ',' : '{', id);
    lb_json_append_string(lists->script, text->str);
    lb_json_set_int(lists->index, id, lists->packed);
    if (lists->script->len >= FULL_SCRIPT)
        end_script(lists);
}

char *lb_list_href(const LbSite *site, const LbListForm *form, const char *title,
                   const GPtrArray *items)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *cut_title = g_strdup_printf(
        "%s (the first %s of %s)", title, lb_number(MOST_ROWS).text, lb_number(items->len).text);
    lb_list_cell(text, items->len > MOST_ROWS ? cut_title : title);
    lb_list_cell(text, form->noun);
    lb_list_cell(text, form->columns);
    for (guint i = 0; i < MIN(items->len, MOST_ROWS); i++)
        form->add_cells(text, items->pdata[i]);
    g_autofree char *id =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, (gssize)text->len);
    id[ID_LENGTH] = '\0';
    if (!json_object_get(site->lists->index, id))
        keep(site->lists, id, text);
    return lb_page_href(site, "list", "id", id);
}

void lb_view_set_list(const LbSite *site, json_t *view, const LbListForm *form, const char *title,
                      const GPtrArray *items, size_t most)
{
    size_t shown = MIN(items->len, most);
    json_t *views = json_array();
    for (size_t i = 0; i < shown; i++)
        json_array_append_new(views, form->view(site, items->pdata[i]));
    json_object_set_new(view, form->key, views);
    g_autofree char *more_key = g_strconcat(form->key, "_more", NULL);
    g_autofree char *href_key = g_strconcat(form->key, "_href", NULL);

    lb_json_set_int(view, more_key, (int64_t)(items->len - shown));
    lb_view_take_href(view, href_key,
                      shown < items->len ? lb_list_href(site, form, title, items) : NULL);
}

LbPacker *lb_list_scripts(LbLists *lists)
{
    if (lists->script->len)
        end_script(lists);
    return g_steal_pointer(&lists->packer);
}

const json_t *lb_list_index(const LbLists *lists)
{
    return lists->index;
}
