/* Names and paths, of living actors and of those that stopped last. */
#pragma once

#include "core/actor.h"

/* A path cut to a length that suits a sentence, or words for what has no path. */
struct label {
    char text[400];
};

/* Checks that the name is valid and free under this parent. */
int32_t ac_name_check(actium_runtime *rt, const struct actor *parent, const char *name,
                      int64_t size);
/* False when out of memory. The actor must have its parent. */
bool ac_name_give(actium_runtime *rt, struct actor *actor, const char *name, size_t size);
struct actor *ac_name_find(const actium_runtime *rt, const struct actor *parent, const char *name,
                           size_t size);
/* Frees the name for others, and remembers it for a while. */
void ac_name_bury(actium_runtime *rt, struct actor *actor);
void ac_name_free_graves(actium_runtime *rt);

/* The last part of its path. */
struct label ac_own_name(const struct actor *actor);
/* The actor's whole path, until the next such call; or NULL if it is not known. */
const char *ac_path(actium_runtime *rt, int64_t handle);
struct label ac_label(const actium_runtime *rt, int64_t handle);
