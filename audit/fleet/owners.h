/* Whose a test is, by the CODEOWNERS that came with the latest tree. */
#pragma once

#include "audit/fleet/history.h"

/* As CODEOWNERS writes them; empty if they are unknown. A test that is newer than its suite's tree
 * has those of its path. */
LbStrings *lb_owners_of(const LbHistory *history, uint32_t test);

/* By test id, whether one of `owners` has it. They may lack their @, and be in any letter case.
 * Fails if CODEOWNERS does not name one of them. */
bool *lb_tests_owned_by(const LbHistory *history, const LbStrings *owners, GError **error);
