/* Messages that were accepted and will never be handled. */
#pragma once

#include "core/frame.h"

/* Takes the envelope. If it was an ask, that fails. */
void ac_dead_letter(actium_runtime *rt, struct envelope *envelope, int64_t recipient,
                    actium_reason reason);
const char *ac_reason_name(actium_reason reason);
bool ac_dead_letter_at(actium_runtime *rt, int64_t index, actium_event *event);
int32_t ac_dead_letter_claim(actium_runtime *rt);
/* False outside the observer. */
bool ac_dead_letter_weigh(actium_runtime *rt, int64_t weight);
void ac_dead_letters_log_rest(actium_runtime *rt);
void ac_dead_letters_free(actium_runtime *rt);
