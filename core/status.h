/* Statuses, their names, and the sentence that goes with the last one. */
#pragma once

#include "actium.h"
#include "core/text.h"

const char *ac_status_name(int64_t status);
const char *ac_status_text(int64_t status);

/* Stores the sentence for actium_explain(), and returns the status. */
int32_t ac_refuse(actium_runtime *rt, int32_t status, const char *format, ...) AC_PRINTF(3)
    __attribute__((cold));
/* The same with the status's general sentence. */
int32_t ac_refuse_plainly(actium_runtime *rt, int32_t status) __attribute__((cold));
/* `expected` is such as "an actor". */
int32_t ac_refuse_handle(actium_runtime *rt, int64_t handle, const char *expected)
    __attribute__((cold));
