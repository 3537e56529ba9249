#include "pick.h"

int64_t some_time(void) {
    return one_in(4) ? 0 : random_below(300) * MICROSECOND;
}

struct agent *some_actor(void) {
    struct agent *found = program.agents;
    for (int tries = 0; tries < 4; tries++) {
        struct agent *agent = &program.agents[random_below(program.agent_count)];
        if (agent->self && !agent->is_task && (found = agent, !agent->is_freed))
            break;
    }
    return found;
}

actium_future hold(actium_future future) {
    if (program_call(future) < 0)
        return future;
    HOLDS(program.future_count < MAX_HANDLES);
    struct held_future *held = &program.futures[program.future_count++];
    *held = (struct held_future){.handle = future};
    held->owed = one_in(2) && actium_on_settled(program.runtime, future, program_callback(),
                                                (intptr_t)held) == ACTIUM_OK;
    return future;
}

struct held_future *some_future(void) {
    int64_t recent = program.future_count < 8 ? program.future_count : 8;
    struct held_future *held =
        recent ? &program.futures[program.future_count - 1 - random_below(recent)] : NULL;
    return held && !held->is_released ? held : NULL;
}
