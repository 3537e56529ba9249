/* The calls that other threads may make. Each posts its work to the inbox. */
#pragma once

#include "runtimes/runtime.h"

int32_t ac_remote_tell(actium_runtime *rt, int64_t to, const actium_message *message);
actium_future ac_remote_send(actium_runtime *rt, int64_t to, const actium_message *message);
actium_future ac_remote_ask(actium_runtime *rt, int64_t to, const actium_message *message,
                            int64_t timeout);

int32_t ac_remote_resolve(actium_runtime *rt, actium_future deferred, const actium_message *value);
int32_t ac_remote_reject(actium_runtime *rt, actium_future deferred, int64_t error,
                         const char *text);
int32_t ac_remote_cancel(actium_runtime *rt, actium_future future);
int32_t ac_remote_retain(actium_runtime *rt, actium_future future);
int32_t ac_remote_release(actium_runtime *rt, actium_future future);
int32_t ac_remote_result(actium_runtime *rt, actium_future future, int64_t timeout,
                         actium_event *result);
int32_t ac_remote_on_settled(actium_runtime *rt, actium_future future, actium_callback callback,
                             int64_t context);

int32_t ac_remote_wake(actium_runtime *rt, int64_t self);
int32_t ac_remote_shutdown(actium_runtime *rt, int64_t deadline);
