#include "abi/entry.h"

#include "core/life.h"
#include "core/name.h"
#include "core/spawn.h"
#include "core/watch.h"

#include <string.h>

enum { SPAWN_FLAGS = ACTIUM_WITH_STACK | SKIP_FLAGS };

static int32_t check_supervision(actium_runtime *rt, const actium_supervision *supervision) {
    CHECK(ac_require(rt, supervision->directive >= 0 && supervision->directive <= ACTIUM_DECIDE,
                     "the directive is not one of actium_directive"));
    CHECK(ac_require(rt, supervision->scope >= 0 && supervision->scope <= ACTIUM_SCOPE_REST,
                     "the scope is not one of actium_scope"));
    CHECK(ac_require(rt, supervision->max_restarts >= ACTIUM_NONE,
                     "max_restarts must not be negative"));
    return ac_require(rt,
                      supervision->within >= 0 && supervision->backoff >= 0 &&
                          supervision->max_backoff >= ACTIUM_NONE,
                      "within, backoff and max_backoff must not be negative");
}

static int32_t check_options(actium_runtime *rt, actium_callback behavior,
                             const actium_spawn_options *options) {
    CHECK(ac_check_callback(rt, behavior));
    CHECK(ac_require(rt, !(options->flags & ~(int64_t)SPAWN_FLAGS), "a spawn flag is not known"));
    CHECK(ac_require(rt, behavior || !(options->flags & ACTIUM_WITH_STACK),
                     "a host's code cannot run on the library's stacks"));
    CHECK(ac_require(rt, options->name || options->name_size == 0,
                     "the name has a size but is NULL"));
    CHECK(ac_require(rt, options->mailbox_capacity >= ACTIUM_UNBOUNDED,
                     "a mailbox's capacity must not be negative"));
    return ac_require(rt,
                      options->overflow >= 0 && options->overflow <= ACTIUM_OVERFLOW_DROP_OLDEST,
                      "the overflow is not one of actium_overflow");
}

actium_actor actium_spawn(actium_runtime *rt, actium_callback behavior, int64_t context,
                          const actium_spawn_options *given) {
    CHECK(ac_enter(rt));
    actium_spawn_options options = {0};
    if (given && given->size == sizeof options)
        options = *given;
    else
        CHECK(ac_read_options(rt, &options, sizeof options, given));
    CHECK(check_options(rt, behavior, &options));
    if (!options.supervision)
        return ac_spawn(rt, behavior, context, &options);

    actium_supervision supervision = {0};
    CHECK(ac_read_options(rt, &supervision, sizeof supervision, options.supervision));
    CHECK(check_supervision(rt, &supervision));
    options.supervision = &supervision;
    return ac_spawn(rt, behavior, context, &options);
}

static int64_t stop(actium_runtime *rt, actium_actor handle, bool after_drain) {
    struct actor *actor;
    CHECK(ac_enter_closed(rt));
    CHECK(ac_check_actor(rt, handle, &actor));
    ac_stir(rt);
    return actor ? ac_life_stop(rt, actor, after_drain) : ACTIUM_OK;
}

int64_t actium_stop(actium_runtime *rt, actium_actor actor) {
    return stop(rt, actor, false);
}

int64_t actium_stop_after_drain(actium_runtime *rt, actium_actor actor) {
    CHECK(ac_enter_closed(rt));
    /* Mail that other threads sent before now is queued, not new. */
    ac_runtime_collect(rt);
    return stop(rt, actor, true);
}

int32_t actium_is_alive(actium_runtime *rt, actium_actor handle) {
    struct actor *actor;
    CHECK(ac_enter_closed(rt));
    CHECK(ac_check_actor(rt, handle, &actor));
    return actor != NULL;
}

actium_actor actium_parent(actium_runtime *rt, actium_actor handle) {
    struct actor *actor;
    CHECK(ac_enter_closed(rt));
    CHECK(ac_check_living_actor(rt, handle, &actor));
    return actor->parent == rt->root ? 0 : actor->parent->handle;
}

static int32_t check_parent(actium_runtime *rt, actium_actor handle, struct actor **parent) {
    *parent = rt->root;
    return handle ? ac_check_living_actor(rt, handle, parent) : ACTIUM_OK;
}

int64_t actium_children(actium_runtime *rt, actium_actor handle, actium_actor *children,
                        int64_t capacity) {
    struct actor *parent;
    CHECK(ac_enter_closed(rt));
    CHECK(check_parent(rt, handle, &parent));
    CHECK(ac_require(rt, capacity == 0 || (capacity > 0 && children),
                     "there is nowhere to store the children"));
    int64_t count = 0;
    for (const struct actor *at = ac_actor_oldest_child(parent); at; at = at->younger, count++)
        if (count < capacity)
            children[count] = at->handle;
    return count;
}

actium_actor actium_child(actium_runtime *rt, actium_actor handle, const char *name, int64_t size) {
    struct actor *parent;
    CHECK(ac_enter_closed(rt));
    CHECK(check_parent(rt, handle, &parent));
    CHECK(ac_require(rt, name && size >= 0, "the name is NULL or has a negative size"));
    const struct actor *child =
        size <= ACTIUM_MAX_NAME ? ac_name_find(rt, parent, name, (size_t)size) : NULL;
    return child ? child->handle : 0;
}

int64_t actium_path(actium_runtime *rt, actium_actor handle, char *path, int64_t capacity) {
    struct actor *actor;
    CHECK(ac_enter_closed(rt));
    CHECK(ac_check_actor(rt, handle, &actor));
    CHECK(ac_require(rt, capacity == 0 || (capacity > 0 && path),
                     "there is nowhere to store the path"));
    const char *known = ac_path(rt, handle);
    if (!known)
        return actor ? ac_refuse_plainly(rt, ACTIUM_NO_MEMORY)
                     : ac_refuse(rt, ACTIUM_ACTOR_STOPPED,
                                 "the actor stopped too long ago for its path to be known");
    size_t size = strlen(known);
    if (size < (size_t)capacity)
        memcpy(path, known, size + 1);
    return (int64_t)size;
}

int64_t actium_serial(actium_runtime *rt, actium_actor handle) {
    struct actor *actor;
    CHECK(ac_enter_closed(rt));
    CHECK(ac_check_living_actor(rt, handle, &actor));
    return actor->serial;
}

int32_t actium_become(actium_runtime *rt, actium_actor handle, actium_callback behavior,
                      int64_t context) {
    struct actor *actor;
    CHECK(ac_enter(rt));
    CHECK(ac_check_living_actor(rt, handle, &actor));
    CHECK(check_options(
        rt, behavior,
        &(actium_spawn_options){.flags = actor->flags & FLAG_ON_STACK ? ACTIUM_WITH_STACK : 0}));
    return ac_actor_become(rt, actor, behavior, context);
}

static int32_t enter_watch(actium_runtime *rt, actium_actor watcher, actium_actor target,
                           struct actor **actor) {
    CHECK(ac_enter(rt));
    CHECK(ac_check_actor(rt, target, actor));
    return ac_check_living_actor(rt, watcher, actor);
}

int32_t actium_watch(actium_runtime *rt, actium_actor watcher, actium_actor target) {
    struct actor *actor;
    CHECK(enter_watch(rt, watcher, target, &actor));
    return ac_watch(rt, actor, target);
}

int32_t actium_unwatch(actium_runtime *rt, actium_actor watcher, actium_actor target) {
    struct actor *actor;
    CHECK(enter_watch(rt, watcher, target, &actor));
    ac_unwatch(rt, actor, target);
    return ACTIUM_OK;
}
