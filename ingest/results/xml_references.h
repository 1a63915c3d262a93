#pragma once

#include "ingest/io/stream.h"

/* Writes references to characters that XML forbids, such as &#27;, as visible text. */
LbStream *lb_stream_repair_references(LbStream *text);
