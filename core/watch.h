/* Watches. One lasts until its Terminated is taken, so that it can be withdrawn until then. */
#pragma once

#include "core/actor.h"

int32_t ac_watch(actium_runtime *rt, struct actor *watcher, int64_t target);
void ac_unwatch(actium_runtime *rt, const struct actor *watcher, int64_t target);
/* Drops the watches that the actor holds. */
void ac_watches_drop(actium_runtime *rt, struct actor *watcher);
/* Tells those who watch the actor that it has stopped. */
void ac_watchers_notify(actium_runtime *rt, struct actor *target);
/* Whether it has a watcher that would outlive it. */
bool ac_is_watched_from_outside(const struct actor *target);
/* Ends the watch of a Terminated that has left the mailbox. */
void ac_watch_open(actium_runtime *rt, struct envelope *signal);
