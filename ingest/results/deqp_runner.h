/* deqp-runner's results.csv, with rows of "name,Status,seconds", and its failures.csv. */
#pragma once

#include "ingest/results/reading.h"

/* Returns false, having consumed nothing, if the text does not start like one of them. */
bool lb_read_deqp_runner(LbReading *reading, LbStream *text);
