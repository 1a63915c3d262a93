/* A device and what is known of its features. */
#pragma once

#include "core/base/strings.h"
#include "core/expr/expr.h"

typedef struct {
    char *selector; /* "level_zero:gpu", or empty */
    char *name;     /* or NULL */
    char *driver;   /* or NULL */
    char *vendor;   /* or NULL */
    char *platform; /* which of a machine's drivers it was seen through: "rusticl"; or NULL */
    char *api;      /* for an entry of a listing other than sycl-ls's: "opencl"; otherwise NULL */
    GHashTable *features;
    /* Absence from a complete set means no. From a partial one it means unknown, unless the name
     * matches one of the `families` globs. A complete set's `families` are what a listing added. */
    bool complete;
    LbStrings *families;
} LbDevice;

LbDevice *lb_device_new(const char *selector);
void lb_device_free(LbDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbDevice, lb_device_free)
GPtrArray *lb_devices_new(void);

/* `prefix` followed by each word of `list`. */
void lb_device_add_features(LbDevice *device, const char *prefix, const char *list);
void lb_device_add_family(LbDevice *device, const char *glob);

LbTruth lb_device_has(const LbDevice *device, const char *feature);
/* The same as an LbAtomLookup. */
LbTruth lb_device_lookup(const LbExpr *atom, const void *device);
bool lb_feature_in_family(const char *feature, const char *family);
/* Whether the feature is in one of the device's families. */
bool lb_device_settles(const LbDevice *device, const char *feature);

json_t *lb_device_to_json(const LbDevice *device);
LbDevice *lb_device_from_json(const json_t *json);

/* "Some GPU (level_zero:gpu)", or NULL if nothing names it. */
char *lb_device_label(const LbDevice *device);
