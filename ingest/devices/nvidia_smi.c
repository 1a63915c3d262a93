#include "ingest/devices/nvidia_smi.h"

enum { OUTSIDE, TABLE, QUERY, CSV };

/* The columns of --query-gpu that no other table has. Each holds a number. */
#define OWN_COLUMN "(?:driver_version|compute_cap|pci\\.bus_id|memory\\.total \\[mib\\])"

static void add_gpu(LbListing *listing, const char *name, const char *driver)
{
    lb_listing_open(listing, name);
    lb_listing_add_type(listing, "GPU");
    lb_listing_add_vendor(listing, "NVIDIA");
    if (listing->open)
        lb_listing_set(&listing->open->driver, driver);
}

static void read_table(LbListing *listing, const char *line)
{
    static GRegex *title, *row;
    g_auto(GStrv) version = lb_regex_groups(
        lb_regex(&title, "^\\| NVIDIA-SMI .{1,80}?(?:Driver|KMD) Version: ([\\d.]+)"), line);
    if (version) {
        listing->seen = true;
        listing->section = TABLE;
        lb_listing_set(&listing->driver, version[1]);
    } else if (listing->section == TABLE) {
        g_auto(GStrv) gpu = lb_regex_groups(
            lb_regex(&row, "^\\| +\\d+ +(\\S.{0,60}?) +(?:On|Off|TCC|WDDM|MCDM|N/A) +\\| *"
                           "[[:xdigit:]]+:"),
            line);
        if (gpu)
            add_gpu(listing, gpu[1], NULL);
    }
}

static void read_query(LbListing *listing, const char *line)
{
    const char *name = lb_listing_field(line, "Product Name");
    if (name)
        add_gpu(listing, name, NULL);
    else if (!listing->driver)
        lb_listing_set(&listing->driver, lb_listing_field(line, "Driver Version"));
}

static char **split_row(const char *line)
{
    char **cells = g_strsplit_set(line, ",;\t", 200);
    for (char **cell = cells; *cell; cell++)
        g_strstrip(g_strdelimit(*cell, "\"", ' '));
    return cells;
}

/* The header's columns are kept in `shared`. */
static bool read_csv_header(LbListing *listing, const char *line)
{
    static GRegex *column;
    if (!strcasestr(line, "name") ||
        !g_regex_match(lb_regex(&column, "(?i)(^|[,;\t])[ \"]*" OWN_COLUMN "[ \"]*([,;\t]|$)"),
                       line, 0, NULL))
        return false;
    g_autofree char *lower = g_ascii_strdown(line, -1);
    g_auto(GStrv) cells = split_row(lower);
    g_ptr_array_set_size(listing->shared, 0);
    LB_EACH_STRING (cell, cells)
        lb_strings_add(listing->shared, cell);
    listing->section = lb_strings_have(listing->shared, "name") ? CSV : OUTSIDE;
    return true;
}

/* In a job's log, the line after the table may have as many commas. */
static bool fits_header(const LbStrings *header, char **cells)
{
    static GRegex *column, *number;
    if (g_strv_length(cells) != header->len)
        return false;
    for (guint i = 0; i < header->len; i++)
        if (g_regex_match(lb_regex(&column, "^" OWN_COLUMN "$"), header->pdata[i], 0, NULL) &&
            !g_regex_match(lb_regex(&number, "^\\s*(?:\\d[[:xdigit:].:]*(?: MiB)?|\\[?N/A\\]?|"
                                             "\\[[A-Z][\\w ]+\\])$"),
                           cells[i], 0, NULL))
            return false;
    return true;
}

static void read_csv_row(LbListing *listing, const char *line)
{
    g_auto(GStrv) cells = split_row(line);
    guint name = 0, driver;
    if (!fits_header(listing->shared, cells)) {
        listing->section = OUTSIDE;
        return;
    }
    g_ptr_array_find_with_equal_func(listing->shared, "name", g_str_equal, &name);
    bool has_driver =
        g_ptr_array_find_with_equal_func(listing->shared, "driver_version", g_str_equal, &driver);
    add_gpu(listing, cells[name], has_driver ? cells[driver] : NULL);
}

/* A line of -L, or of "--query-gpu=name,driver_version --format=csv,noheader". */
static void read_lone_line(LbListing *listing, const char *line)
{
    static GRegex *gpu;
    g_auto(GStrv) groups = lb_regex_groups(
        lb_regex(&gpu, "^(?|GPU \\d+: (.{1,100}) \\(UUID: GPU-|(?:\\d+, )?((?:NVIDIA|Tesla|Quadro|"
                       "GeForce) [^,]{1,100}), (\\d{3}\\.\\d+(?:\\.\\d+)?)(?:,|$))"),
        line);
    if (groups)
        add_gpu(listing, groups[1], groups[2]);
}

void lb_nvidia_smi_read(LbListing *listing, const char *line)
{
    if (*line == '|') {
        read_table(listing, line);
    } else if (*line == '=' && strstr(line, "=NVSMI LOG=")) {
        listing->seen = true;
        listing->section = QUERY;
    } else if (strpbrk(line, ",;\t") && read_csv_header(listing, line)) {
        return;
    } else if (listing->section == CSV) {
        read_csv_row(listing, line);
    } else if (strstr(line, "(UUID: GPU-") || strstr(line, ", ")) {
        read_lone_line(listing, line);
    } else if (listing->section == QUERY) {
        read_query(listing, line);
    }
}
