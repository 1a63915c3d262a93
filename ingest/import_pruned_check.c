#include "ingest/import_pruned_check.h"

#include "core/base/json.h"
#include "core/model/cell.h"
#include "ingest/import_row.h"

typedef struct {
    const char *key;
    bool (*is_valid)(const json_t *value); /* the value is NULL if the key is absent */
} Field;

static bool is_name(const json_t *value)
{
    return json_string_length(value) > 0;
}

static bool is_name_or_absent(const json_t *value)
{
    return !value || is_name(value);
}

static bool is_flag(const json_t *value)
{
    return json_is_boolean(value);
}

static bool is_list(const json_t *value)
{
    return json_is_array(value);
}

static bool is_count(const json_t *value)
{
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

static bool is_count_or_absent(const json_t *value)
{
    return !value || is_count(value);
}

static bool is_status(const json_t *value)
{
    return lb_status_parse(json_string_value(value)) != LB_NO_RESULT;
}

static bool is_status_counts(const json_t *value)
{
    const char *status;
    json_t *count;
    json_object_foreach ((json_t *)value, status, count)
        if (!lb_status_parse(status) || !is_count(count))
            return false;
    return json_is_object(value);
}

static bool is_mode(const json_t *value)
{
    LbMode mode;
    return lb_mode_parse(json_string_value(value), &mode);
}

static bool is_cell(const json_t *value)
{
    json_int_t bits = json_integer_value(value), status = bits & LB_CELL_STATUS;
    return is_count(value) &&
           !(bits & ~(LB_CELL_STATUS | LB_CELL_HOLLOW | LB_CELL_IDLE | LB_CELL_NO_PROGRAM)) &&
           status < LB_STATUS_END && (status || !bits);
}

static const Field result_keys[] = {
    {"lane", is_name}, {"test", is_name}, {"status", is_status}, {0}};
static const Field checkpoint_keys[] = {{"lane", is_name}, {"test", is_name}, {0}};
static const Field build_detail[] = {{"dated", is_flag}, {0}};
static const Field run_detail[] = {
    {"dated", is_flag},
    {"partial", is_flag},
    {"revisions", is_list},
    {"ran_as", is_mode},
    {"outputs", is_flag},
    {"counts", is_status_counts},
    {"unnamed", is_status_counts},
    {"executed", is_count},
    {"failed", is_count},
    {"hollow", is_count},
    {"trace", is_flag},
    {"kept", is_count_or_absent},
    {"checkpoint", is_count_or_absent},
    {"devices", is_list},
    {0},
};
static const Field record_detail[] = {
    {"proved", is_name_or_absent}, {"executed", is_name_or_absent},
    {"good", is_name_or_absent},   {"first_bad", is_name_or_absent},
    {"lost", is_name_or_absent},   {"flips", is_count},
    {"retries", is_count},         {"proof", is_cell},
    {"instead", is_cell},          {"watched", is_flag},
    {"closed", is_flag},           {0},
};
static const Field drop_detail[] = {
    {"devices", is_name}, {"proved", is_name}, {"since", is_name}, {"was", is_cell}, {0}};
static const Field move_detail[] = {{"from", is_name}, {"build", is_name}, {0}};

/* These two give the first key that is at fault, or NULL. */
static const char *check_fields(const json_t *object, const Field *fields)
{
    for (; fields->key; fields++)
        if (!fields->is_valid(json_object_get(object, fields->key)))
            return fields->key;
    return NULL;
}

static const char *check_record(const json_t *detail)
{
    const char *key = check_fields(detail, record_detail);
    if (key)
        return key;
    const json_t *drop = json_object_get(detail, "drop");
    if (drop && (check_fields(drop, drop_detail) || !lb_json_int(drop, "was")))
        return "drop";
    if (json_object_get(detail, "proved"))
        return lb_json_int(detail, "proof") ? NULL : "proof";
    return json_object_get(detail, "lost") || lb_json_int(detail, "proof") ? "proved" : NULL;
}

static bool check_detail(const json_t *row, const json_t *detail, GError **error)
{
    const char *kind = lb_row_text(row, "kind"), *key;
    if (!json_is_object(detail))
        return lb_fail(error, "the detail of a '%s' row is not a JSON object", kind);
    if (lb_same(kind, "pruned"))
        key = check_fields(detail, *lb_row_text(row, "lane") ? run_detail : build_detail);
    else if (lb_same(kind, "move"))
        key = check_fields(detail, move_detail);
    else
        key = check_record(detail);
    return !key || lb_fail(error, "the detail of a '%s' row has no valid '%s'", kind, key);
}

static bool check_keys(const json_t *row, const Field *fields, GError **error)
{
    const char *key = check_fields(row, fields);
    return !key || lb_fail(error, "a '%s' row has no valid '%s'", lb_row_text(row, "kind"), key);
}

bool lb_pruned_row_check(const json_t *row, const json_t *detail, GError **error)
{
    const char *kind = lb_row_text(row, "kind");
    if (lb_same(kind, "kept") || lb_same(kind, "memory"))
        return check_keys(row, result_keys, error);
    if (lb_same(kind, "record") || lb_same(kind, "move"))
        return check_keys(row, checkpoint_keys, error) && check_detail(row, detail, error);
    return !lb_same(kind, "pruned") || check_detail(row, detail, error);
}
