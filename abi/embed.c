#include "abi/entry.h"

#include "runtimes/embed.h"

int32_t actium_embed(actium_runtime *rt, int64_t flags) {
    CHECK(ac_enter_closed(rt));
    CHECK(ac_require(rt, flags == 0 || flags == ACTIUM_HOST_POLLS,
                     "the flags must be 0 or ACTIUM_HOST_POLLS"));
    return ac_embed(rt, flags == ACTIUM_HOST_POLLS);
}

int64_t actium_poll(actium_runtime *rt, int64_t goal, int64_t until) {
    CHECK(ac_enter_closed(rt));
    CHECK(ac_require(rt, goal >= ACTIUM_GOAL_SERVE && goal <= ACTIUM_GOAL_CLOSE,
                     "the goal is not one of actium_goal"));
    CHECK(ac_check_timeout(rt, &until));
    return ac_embed_poll(rt, (actium_goal)goal, until);
}
