#include "abi/entry.h"

#include "runtimes/reactor/hook/hook.h"

enum {
    GATE_FLAGS = ACTIUM_GATE_FINISH | ACTIUM_GATE_REVIEW | ACTIUM_GATE_CONSTRUCTOR |
                 ACTIUM_GATE_FACTORY | ACTIUM_GATE_PDO | ACTIUM_GATE_STATEMENT | ACTIUM_GATE_ARRAYS
};

int32_t actium_hook_claim(actium_runtime *rt, const void *connection) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, (intptr_t)connection > 0, "the connection is NULL"));
    return ac_hook_claim(rt, (intptr_t)connection);
}

int32_t actium_hook_php(actium_runtime *rt, actium_callback host, int64_t context) {
    CHECK(ac_enter_closed(rt));
    return ac_hook_php(rt, host, context);
}

int32_t actium_hook_php_gate(actium_runtime *rt, const char *class_name, const char *function,
                             int64_t flags) {
    CHECK(ac_enter(rt));
    CHECK(ac_require(rt, function != NULL, "the function's name is NULL"));
    CHECK(ac_require(rt, !(flags & ~(int64_t)GATE_FLAGS), "a gate has a flag that is not known"));
    return ac_hook_php_gate(rt, class_name, function, flags);
}

int64_t actium_hook_hurry(actium_runtime *rt, actium_actor self) {
    CHECK(ac_enter(rt));
    struct actor *actor = ac_slab_find(&rt->actors, self);
    return actor ? ac_hook_hurry(rt, actor) : ac_refuse_handle(rt, self, "an actor or a task");
}
