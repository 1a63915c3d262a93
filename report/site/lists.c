/* A script unpacks to {id: text}. A text's lines are the title, the noun, the columns, and then
 * each cell. templates/list.js reads them. */
#include "report/site/lists.h"

#include "report/site/links.h"
#include "report/site/packed_scripts.h"

enum { ID_LENGTH = 12, FULL_SCRIPT = 512 * 1024 };

struct LbLists {
    json_t *index, *scripts;
    size_t room; /* in the last script */
};

LbLists *lb_lists_new(void)
{
    return g_memdup2(&(LbLists){json_object(), json_array(), 0}, sizeof(LbLists));
}

void lb_lists_free(LbLists *lists)
{
    json_decref(lists->index);
    json_decref(lists->scripts);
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

static void keep(LbLists *lists, const char *id, const GString *text)
{
    if (!lists->room) {
        json_array_append_new(lists->scripts, json_object());
        lists->room = FULL_SCRIPT;
    }
    size_t last = json_array_size(lists->scripts) - 1;
    lb_json_set_text(json_array_get(lists->scripts, last), id, text->str);
    lb_json_set_int(lists->index, id, (int64_t)last);
    lists->room -= MIN(lists->room, text->len);
}

char *lb_list_href(const LbSite *site, const LbListForm *form, const char *title,
                   const GPtrArray *items)
{
    g_autoptr(GString) text = g_string_new(NULL);
    lb_list_cell(text, title);
    lb_list_cell(text, form->noun);
    lb_list_cell(text, form->columns);
    LB_EACH (const void, item, items)
        form->add_cells(text, item);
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

GPtrArray *lb_list_scripts(LbLists *lists)
{
    LbPacker packer = lb_packer_start();
    LB_EACH_JSON (script, lists->scripts) {
        g_autofree char *json = lb_json_dump(script);
        lb_packer_add(&packer, g_string_new(json));
    }
    return lb_packer_finish(&packer, "lists");
}

const json_t *lb_list_index(const LbLists *lists)
{
    return lists->index;
}
