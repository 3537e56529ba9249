#include "core/name.h"

#include "core/status.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct name {
    struct entry entry;
    struct actor *actor;
    char text[];
};

static const char *fault_of(const char *name, int64_t size) {
    if (size < 1 || size > ACTIUM_MAX_NAME)
        return "must be 1 to 255 bytes long";
    if (name[0] == '$')
        return "must not begin with '$', which marks generated names";
    const unsigned char *at = (const unsigned char *)name;
    for (const unsigned char *end = at + size; at < end;) {
        int32_t code = ac_text_decode(&at, end);
        if (code < 0)
            return "must be UTF-8";
        if (code == '/')
            return "must not contain '/'";
        if (code < 0x20 || (code >= 0x7f && code < 0xa0))
            return "must not contain a control character";
    }
    return NULL;
}

int32_t ac_name_check(actium_runtime *rt, const struct actor *parent, const char *name,
                      int64_t size) {
    const char *fault = fault_of(name, size);
    if (fault)
        return ac_refuse(rt, ACTIUM_INVALID_NAME, "the name of a child of %s %s",
                         ac_label(rt, parent->handle).text, fault);
    const struct actor *owner = ac_name_find(rt, parent, name, (size_t)size);
    if (owner)
        return ac_refuse(rt, ACTIUM_NAME_TAKEN,
                         "%s already exists: choose another name, or stop that actor first",
                         ac_label(rt, owner->handle).text);
    return ACTIUM_OK;
}

bool ac_name_give(actium_runtime *rt, struct actor *actor, const char *name, size_t size) {
    struct extras *extras = ac_actor_extras(rt, actor);
    struct name *record = extras ? malloc(sizeof *record + size) : NULL;
    if (!record)
        return false;
    memcpy(record->text, name, size);
    record->actor = actor;
    extras->name = record;
    ac_table_add(&rt->names, &record->entry,
                 (struct key){actor->parent->handle, record->text, size});
    return true;
}

struct actor *ac_name_find(const actium_runtime *rt, const struct actor *parent, const char *name,
                           size_t size) {
    struct entry *entry = ac_table_find(&rt->names, (struct key){parent->handle, name, size});
    return entry ? CONTAINER_OF(entry, struct name, entry)->actor : NULL;
}

static struct grave grave_of(const struct actor *actor) {
    return (struct grave){actor->handle, actor->parent->handle, actor->serial,
                          actor->extras ? actor->extras->name : NULL};
}

void ac_name_bury(actium_runtime *rt, struct actor *actor) {
    struct grave *grave = &rt->graves[rt->burials % GRAVES];
    if (rt->burials++ >= GRAVES && grave->name)
        free(grave->name);
    *grave = grave_of(actor);
    if (grave->name)
        ac_table_remove(&rt->names, &grave->name->entry);
}

void ac_name_free_graves(actium_runtime *rt) {
    for (size_t i = 0; i < rt->burials && i < GRAVES; i++)
        free(rt->graves[i].name);
    rt->burials = 0;
    free(rt->path_buffer);
    rt->path_buffer = NULL;
}

static bool look_up(const actium_runtime *rt, int64_t handle, struct grave *found) {
    const struct actor *actor = ac_actor_find(rt, handle);
    if (actor) {
        *found = grave_of(actor);
        return true;
    }
    for (size_t back = 1; back <= rt->burials && back <= GRAVES; back++) {
        const struct grave *grave = &rt->graves[(rt->burials - back) % GRAVES];
        if (grave->handle == handle) {
            *found = *grave;
            return true;
        }
    }
    return false;
}

static const char top[] = "/user";

static const char *generate(int64_t serial, char *end) {
    for (; serial > 0; serial /= 10)
        *--end = (char)('0' + serial % 10);
    *--end = '$';
    return end;
}

/* Writes as many of the path's last parts as fit in `room`, so that they finish at `end`, or only
 * measures if that is NULL. Returns their size. `*handle` becomes the first ancestor left out. */
static size_t write_backwards(const actium_runtime *rt, int64_t *handle, char *end, size_t room) {
    size_t total = 0;
    for (struct grave part; look_up(rt, *handle, &part); *handle = part.parent) {
        char digits[24];
        const char *text =
            part.name ? part.name->text : generate(part.serial, digits + sizeof digits);
        size_t size =
            part.name ? part.name->entry.key.size : (size_t)(digits + sizeof digits - text);
        if (total + size + 1 > room)
            break;
        total += size + 1;
        if (end) {
            *(end - total) = '/';
            memcpy(end - total + 1, text, size);
        }
    }
    return total;
}

struct label ac_own_name(const struct actor *actor) {
    struct label label;
    const struct name *name = actor->extras ? actor->extras->name : NULL;
    if (name)
        snprintf(label.text, sizeof label.text, "%.*s", (int)name->entry.key.size, name->text);
    else
        snprintf(label.text, sizeof label.text, "%s%" PRId64,
                 ac_actor_is_task(actor) ? "task " : "$", actor->serial);
    return label;
}

const char *ac_path(actium_runtime *rt, int64_t handle) {
    int64_t rest = handle;
    size_t size = write_backwards(rt, &rest, NULL, SIZE_MAX);
    char *path = rest == rt->root->handle ? realloc(rt->path_buffer, sizeof top + size) : NULL;
    if (!path)
        return NULL;
    rt->path_buffer = path;
    char *end = stpcpy(path, top) + size;
    write_backwards(rt, &handle, end, size);
    *end = '\0';
    return path;
}

struct label ac_label(const actium_runtime *rt, int64_t handle) {
    struct label label;
    const struct actor *task = ac_slab_find(&rt->actors, handle);
    if (task && ac_actor_is_task(task))
        return ac_own_name(task);
    char parts[sizeof label.text - sizeof top];
    char *end = parts + sizeof parts - 1;
    *end = '\0';
    size_t size = write_backwards(rt, &handle, end, sizeof parts - 1);
    const char *start = size ? "..." : "a stopped actor";
    if (handle == rt->root->handle)
        start = top;
    else if (ac_handle_kind(handle) == HANDLE_TASK)
        start = "a finished task";
    memcpy(stpcpy(label.text, start), end - size, size + 1);
    return label;
}
