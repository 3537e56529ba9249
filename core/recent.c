#include "core/recent.h"

#include "core/notice.h"

#include <inttypes.h>

enum { MOST_KEPT = 100, MOST_WEIGHT = 1 << 20 };

void ac_recent_add(struct recent *recent, struct record *record) {
    list_append(&recent->records, &record->link);
    recent->kept++;
    recent->weight += record->weight;
}

void ac_recent_weigh(struct recent *recent, struct record *record, int64_t weight) {
    if (weight > ACTIUM_MAX_BYTES)
        weight = ACTIUM_MAX_BYTES;
    if (!list_is_empty(&record->link))
        recent->weight += weight - record->weight;
    record->weight = weight;
}

struct record *ac_recent_evict(struct recent *recent, bool all) {
    bool too_many = recent->kept > MOST_KEPT || (recent->kept > 1 && recent->weight > MOST_WEIGHT);
    if (all ? recent->kept == 0 : !too_many)
        return NULL;
    struct record *oldest = CONTAINER_OF(recent->records.next, struct record, link);
    list_remove(&oldest->link);
    recent->kept--;
    recent->weight -= oldest->weight;
    return oldest;
}

struct record *ac_recent_at(const struct recent *recent, int64_t index) {
    if (index >= recent->kept)
        return NULL;
    struct link *at = recent->records.next;
    while (index--)
        at = at->next;
    return CONTAINER_OF(at, struct record, link);
}

bool ac_recent_may_log(actium_runtime *rt, struct recent *recent, int64_t rate, const char *what) {
    if (!rt->log.is_set)
        return false;
    int64_t now = rt->ops.now(rt);
    if (recent->logged == 0 || now - recent->window_start >= AC_SECOND) {
        ac_recent_log_rest(rt, recent, what);
        recent->window_start = now;
        recent->logged = 0;
    }
    recent->unlogged += recent->logged == rate;
    return recent->logged < rate && ++recent->logged;
}

void ac_recent_log_rest(actium_runtime *rt, struct recent *recent, const char *what) {
    if (recent->unlogged)
        ac_log(rt, ACTIUM_LEVEL_WARNING, NULL, "%" PRId64 " more %s came too fast to be logged",
               recent->unlogged, what);
    recent->unlogged = 0;
}
