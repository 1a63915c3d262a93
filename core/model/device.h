/* A device and what is known of its features. */
#pragma once

#include "core/base/strings.h"
#include "core/config/config.h"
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
/* Adds what `other` knows and `device` does not. */
void lb_device_absorb(LbDevice *device, const LbDevice *other);

/* Likewise from a listing, which also adds to a complete set the families that it is silent on. */
void lb_device_absorb_listed(LbDevice *device, const LbDevice *listed);
/* What holds whichever of the devices it was. */
LbDevice *lb_device_one_of(const GPtrArray *devices);

LbTruth lb_device_has(const LbDevice *device, const char *feature);
LbTruth lb_device_lookup(const LbExpr *atom, const void *device);

/* Whether a selector such as "opencl:*" or "cuda:gpu;hip:gpu" covers the device. */
bool lb_device_selected(const LbDevice *device, const char *selectors);
/* The backend of a selector, without its vendor prefix or adapter version. */
char *lb_selector_backend(const char *selector);

json_t *lb_device_to_json(const LbDevice *device);
LbDevice *lb_device_from_json(const json_t *json);

/* A device known only by its selector. With a config, other backends and types count as absent. */
LbDevice *lb_device_from_selector(const char *selector, const LbConfig *config);

/* Whether any of a run's devices has the feature. Unknown if there are none. */
LbTruth lb_devices_have(const GPtrArray *devices, const char *feature);
/* The features of `these` that `those` are known to lack, sorted. */
LbStrings *lb_devices_missing(const GPtrArray *these, const GPtrArray *those);
/* Their distinct driver versions; empty if none is known. */
char *lb_devices_drivers(const GPtrArray *devices);
/* Their distinct names, likewise. */
char *lb_devices_names(const GPtrArray *devices);
/* "Some GPU (level_zero:gpu)", or NULL if nothing names it. */
char *lb_device_label(const LbDevice *device);
