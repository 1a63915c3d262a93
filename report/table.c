#include "report/table.h"

typedef struct {
    size_t width;
    bool has_words;
} Column;

typedef enum { COLLECTING, MEASURING, WRITING } Pass;

typedef struct LbTable {
    GPtrArray *cells;
    GByteArray *tones;
    GArray *columns;
    Pass pass;
    size_t taken; /* cells, in this pass */
} Table;

void lb_table_start(LbDocument *document, const char *headers)
{
    g_auto(GStrv) names = g_strsplit(headers, ",", -1);
    document->table = g_new(Table, 1);
    *document->table = (Table){g_ptr_array_new_with_free_func(g_free), g_byte_array_new(),
                               g_array_new(false, true, sizeof(Column)), COLLECTING, 0};
    LB_EACH_STRING (name, names)
        lb_table_add_column(document, name);
}

void lb_table_add_column(LbDocument *document, const char *header)
{
    lb_cell(document, LB_FAINT, header);
    g_array_set_size(document->table->columns, document->table->columns->len + 1);
}

void lb_cell_number(LbDocument *document, LbTone tone, int64_t number)
{
    json_auto_t *value = json_integer(number);
    lb_cell_json(document, tone, value);
}

void lb_cell_json(LbDocument *document, LbTone tone, const json_t *value)
{
    g_autofree char *text = NULL;
    if (document->format != LB_AS_CSV || json_is_string(value))
        text = lb_value_text(value);
    else if (json_is_array(value))
        text = lb_json_join(value, "; ", 0);
    else if (value && !json_is_null(value))
        text = lb_json_dump(value);
    lb_cell(document, tone, text);
}

void lb_cells_of(LbDocument *document, const json_t *object, const char *keys)
{
    g_auto(GStrv) names = g_strsplit(keys, ",", -1);
    LB_EACH_STRING (name, names)
        lb_cell_json(document, LB_PLAIN, json_object_get(object, name));
}

static void append_csv(GString *out, const char *cell)
{
    /* A spreadsheet would run such a cell as a formula, and a CI's runner a line that opens "::".
     */
    char first = cell[strspn(cell, " \t\r\n")];
    bool formula = first && strchr("=+-@", first);
    if (!formula && first != ':' && !strpbrk(cell, ",;\t\"\r\n")) {
        g_string_append(out, cell);
        return;
    }
    g_autofree char *doubled = lb_text_replace(cell, "\"", "\"\"");
    g_string_append_printf(out, "\"%s%s\"", formula ? "'" : "", doubled);
}

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (c < 0x300)
            width++;
        else if (!g_unichar_iszerowidth(c))
            width += g_unichar_iswide(c) ? 2 : 1;
    }
    return width;
}

static void measure(Column *column, const char *cell, bool is_header)
{
    enum { WIDEST = 72 }; /* one long name should not push every row to the right */
    size_t width = width_of(cell);
    column->width = MAX(column->width, MIN(width, WIDEST));
    if (!column->has_words && !is_header)
        column->has_words = cell[strspn(cell, "0123456789,.")] && !lb_same(cell, "–");
}

static void append_spaces(GString *out, size_t count)
{
    while (count--)
        g_string_append_c(out, ' ');
}

static void append_aligned(LbDocument *document, Column column, LbTone tone, const char *cell)
{
    size_t width = width_of(cell), padding = column.width - MIN(column.width, width);
    append_spaces(document->text, 2 + (column.has_words ? 0 : padding));
    lb_document_append(document, tone, cell);
    append_spaces(document->text, column.has_words ? padding : 0);
}

static void end_row(LbDocument *document, bool is_header)
{
    enum { MOST_HELD = 256 * 1024 };
    GString *out = document->text;
    const GArray *columns = document->table->columns;
    while (document->format == LB_AS_TEXT && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append(out, document->format == LB_AS_MARKDOWN ? " |\n" : "\n");
    if (is_header && document->format == LB_AS_MARKDOWN) {
        for (size_t i = 0; i < columns->len; i++)
            g_string_append(out, g_array_index(columns, Column, i).has_words ? "|---" : "|--:");
        g_string_append(out, "|\n");
    }
    if (document->out && out->len > MOST_HELD)
        lb_document_flush(document, false);
}

static void write_cell(LbDocument *document, size_t column, LbTone tone, const char *text)
{
    if (document->format == LB_AS_CSV) {
        append_csv(g_string_append(document->text, column ? "," : ""), text);
    } else if (document->format == LB_AS_MARKDOWN) {
        g_string_append(document->text, column ? " | " : "| ");
        lb_document_append(document, tone, text);
    } else {
        append_aligned(document, g_array_index(document->table->columns, Column, column), tone,
                       text);
    }
}

void lb_cell(LbDocument *document, LbTone tone, const char *text)
{
    Table *table = document->table;
    text = text ? text : "";
    if (table->pass == COLLECTING) {
        g_ptr_array_add(table->cells, g_strdup(text));
        g_byte_array_append(table->tones, &(guint8){(guint8)tone}, 1);
        return;
    }
    size_t count = table->columns->len, column = table->taken % count;
    bool is_header = table->taken++ < count;
    if (table->pass == MEASURING) {
        measure(&g_array_index(table->columns, Column, column), text, is_header);
        return;
    }
    write_cell(document, column, tone, text);
    if (column == count - 1)
        end_row(document, is_header);
}

void lb_table_end_with(LbDocument *document, void (*add_rows)(LbDocument *, const void *data),
                       const void *data)
{
    Table *table = document->table;
    if (document->format != LB_AS_CSV)
        lb_document_separate(document);
    for (table->pass = document->format == LB_AS_CSV ? WRITING : MEASURING; table->pass <= WRITING;
         table->pass++) {
        table->taken = 0;
        for (guint i = 0; i < table->cells->len; i++)
            lb_cell(document, table->tones->data[i], table->cells->pdata[i]);
        if (add_rows)
            add_rows(document, data);
    }
    if (document->format == LB_AS_MARKDOWN)
        lb_document_separate(document);
    g_ptr_array_unref(table->cells);
    g_byte_array_unref(table->tones);
    g_array_unref(table->columns);
    g_clear_pointer(&document->table, g_free);
}

void lb_table_end(LbDocument *document)
{
    lb_table_end_with(document, NULL, NULL);
}

void lb_table_of(LbDocument *document, const json_t *objects, const char *keys)
{
    lb_table_start(document, keys);
    LB_EACH_JSON (object, objects)
        lb_cells_of(document, object, keys);
    lb_table_end(document);
}
