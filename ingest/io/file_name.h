/* What a file's name suggests. Formats are recognised by content; names only place a file. */
#pragma once

#include "core/base/base.h"

/* A pattern for the name of a file that lists devices, less its extensions. */
#define LB_LISTING_NAME "(sycl[-_]ls|clinfo|vulkaninfo|glxinfo|rocminfo|nvidia[-_]smi).*"

/* "a/rocm-6.1.xml.gz" is "a/rocm-6.1". */
char *lb_path_without_extensions(const char *path);
char *lb_path_stem(const char *path);

/* "results.json", "console.log": a name that says nothing of its lane. */
bool lb_path_is_generic(const char *path);
/* A generic name that only results would have. */
bool lb_path_suggests_results(const char *path);
bool lb_path_is_feature_list(const char *path);
/* Whether it ends in .xml or .json, before any compression. */
bool lb_path_is_structured(const char *path);
bool lb_path_is_archive(const char *path);
/* Notes and sources, which may quote anything. */
bool lb_path_is_prose_or_code(const char *path);
/* "logs", "Testing": a folder that lies beside lanes or in one, and is none. */
bool lb_path_is_side_folder(const char *name);
