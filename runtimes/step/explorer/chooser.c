#include "runtimes/step/explorer/chooser.h"

#include "core/mailbox.h"
#include "core/monitor.h"
#include "core/random.h"
#include "core/run.h"
#include "core/timer.h"
#include "core/turn.h"

#include <stdlib.h>
#include <string.h>

/* Real runtimes starve nobody, so one who has waited this many turns goes next, whatever the trial
 * wants. Stored schedules depend on this number, and on the order of the ranks. */
enum { LONGEST_WAIT = 2000, BEHIND_ALL = 1 << 30 };

struct candidate {
    struct actor *actor;
    uint32_t since;
};

struct chooser {
    struct trial *trial;
    /* In the order in which they became ready. */
    struct candidate *ready;
    size_t count;
    size_t capacity;
    /* Those of them that may take the next turn. */
    struct actor **eligible;
    size_t eligible_count;
    uint32_t turn;
    int32_t reorderings;
    struct actor *latest;
    struct notice time_passes;
};

static struct chooser *chooser_of(const actium_runtime *rt) {
    return ac_runtime_of(rt)->step.chooser;
}

static bool grow(struct chooser *chooser) {
    size_t capacity = 2 * chooser->capacity + 16;
    struct candidate *ready = realloc(chooser->ready, capacity * sizeof *ready);
    chooser->ready = ready ? ready : chooser->ready;
    struct actor **eligible = realloc(chooser->eligible, capacity * sizeof(struct actor *));
    chooser->eligible = eligible ? eligible : chooser->eligible;
    chooser->capacity = ready && eligible ? capacity : chooser->capacity;
    return ready && eligible;
}

static void make_ready(actium_runtime *rt, struct actor *actor) {
    struct chooser *chooser = chooser_of(rt);
    if (chooser->count == chooser->capacity && !grow(chooser)) {
        actor->flags &= ~FLAG_QUEUED;
        rt->starved = true;
        return;
    }
    struct trial *trial = chooser->trial;
    if (trial)
        trial->has_had_work = true;
    if (trial && trial->strategy == STRATEGY_PRIORITIES && !actor->rank)
        actor->rank = 1 + (int32_t)ac_random_below(&trial->random, BEHIND_ALL - 1);
    chooser->ready[chooser->count++] = (struct candidate){actor, chooser->turn};
}

/* Fills `eligible`, unless it finds one that has no turn to take after all, which it returns. After
 * a yield a task waits for all that were ready before it, and deferred tasks begin in order. */
static struct actor *survey(actium_runtime *rt, struct chooser *chooser) {
    bool has_deferred = false;
    chooser->eligible_count = 0;
    for (size_t i = 0; i < chooser->count; i++) {
        struct actor *actor = chooser->ready[i].actor;
        if (!ac_turn_is_due(rt, actor))
            return actor;
        bool is_deferred = actor->flags & FLAG_DEFERRED && actor->state == STATE_NEW;
        if (!(is_deferred && has_deferred) && !(actor->flags & FLAG_YIELDED && i > 0))
            chooser->eligible[chooser->eligible_count++] = actor;
        has_deferred |= is_deferred;
    }
    if (chooser->count && chooser->turn - chooser->ready[0].since > LONGEST_WAIT)
        chooser->eligible_count = 1;
    return NULL;
}

static int64_t priority_of(const struct actor *actor) {
    return actor->rank ? actor->rank : actor->order;
}

static struct actor *foremost(const struct chooser *chooser) {
    struct actor *best = chooser->eligible[0];
    for (size_t i = 1; i < chooser->eligible_count; i++)
        if (priority_of(chooser->eligible[i]) < priority_of(best))
            best = chooser->eligible[i];
    return best;
}

static uint32_t identity_of(const struct actor *actor) {
    return 2 * (uint32_t)actor->serial + ac_actor_is_task(actor);
}

static struct actor *find_eligible(const struct chooser *chooser, uint32_t identity) {
    for (size_t i = 0; i < chooser->eligible_count; i++)
        if (identity_of(chooser->eligible[i]) == identity)
            return chooser->eligible[i];
    return NULL;
}

static struct move move_of(const struct chooser *chooser, enum move_kind kind,
                           const struct actor *actor) {
    return (struct move){
        .kind = kind, .at = chooser->turn + 1, .actor = identity_of(actor), .nth = actor->turns};
}

static void hold_round(actium_runtime *rt, struct frame *frame, struct notice *notice) {
    if (ac_timers_fire(rt, frame, rt->ops.now(rt)))
        ac_notice_post(rt, notice, hold_round);
}

static int64_t next_deadline(actium_runtime *rt) {
    int64_t now = rt->ops.now(rt);
    ac_timers_arm(rt, now, INT64_MIN);
    return ac_timers_next(rt) < now ? now : ac_timers_next(rt);
}

static bool can_suffer(actium_runtime *rt, enum move_kind kind, struct actor *actor) {
    if (rt->phase != PHASE_OPEN)
        return false;
    if (kind == MOVE_TIME)
        return next_deadline(rt) != AC_FOREVER && next_deadline(rt) <= rt->outermost->until;
    return !(actor->flags & (FLAG_WOKEN | FLAG_PROBE)) &&
           ac_envelope_is_message(ac_mailbox_peek(rt, actor));
}

static void make_move(actium_runtime *rt, enum move_kind kind, struct actor *actor) {
    struct chooser *chooser = chooser_of(rt);
    chooser->trial->is_starved |=
        !ac_moves_add(&chooser->trial->moves, move_of(chooser, kind, actor));
    if (kind == MOVE_DELAY) {
        actor->rank = BEHIND_ALL + ++chooser->reorderings;
        ac_monitor_remark(rt, actor->handle, "is held back");
    } else if (kind == MOVE_PROMOTE) {
        actor->rank = -++chooser->reorderings;
        ac_monitor_remark(rt, actor->handle, "goes ahead");
    } else if (kind == MOVE_FAIL) {
        actor->flags |= FLAG_SABOTAGED;
    } else {
        ac_monitor_remark(rt, actor->handle, "waits while time passes");
        ac_runtime_of(rt)->step.now = next_deadline(rt);
        ac_notice_post(rt, &chooser->time_passes, hold_round);
    }
}

static bool is_scripted(struct chooser *chooser, enum move_kind kind, const struct actor *actor) {
    return ac_script_take(chooser->trial, move_of(chooser, kind, actor)).kind != MOVE_NONE;
}

static struct actor *choose_leniently(actium_runtime *rt, struct chooser *chooser) {
    for (size_t i = 0; i < chooser->eligible_count; i++)
        if (is_scripted(chooser, MOVE_PROMOTE, chooser->eligible[i]))
            make_move(rt, MOVE_PROMOTE, chooser->eligible[i]);
    while (is_scripted(chooser, MOVE_DELAY, foremost(chooser)))
        make_move(rt, MOVE_DELAY, foremost(chooser));
    return foremost(chooser);
}

static uint32_t digest_of(const struct chooser *chooser) {
    uint32_t digest = 0;
    for (size_t i = 0; i < chooser->eligible_count; i++)
        digest = digest * 31 + identity_of(chooser->eligible[i]);
    return digest;
}

/* The guide's entry for this turn, if it has one and the run has kept to it. */
static const struct move *guidance(struct chooser *chooser) {
    struct trial *trial = chooser->trial;
    if (chooser->turn >= trial->guide.count || trial->mismatch)
        return NULL;
    const struct move *turn = &trial->guide.items[chooser->turn];
    if (turn->digest == digest_of(chooser) && turn->options == chooser->eligible_count)
        return turn;
    ac_trial_mismatch(trial, *turn);
    return NULL;
}

/* NULL when time passes first. */
static struct actor *choose_strictly(actium_runtime *rt, struct chooser *chooser) {
    for (struct move move;
         (move = ac_script_next(chooser->trial, chooser->turn + 1, false, MOVE_NONE)).kind;) {
        struct actor *actor = find_eligible(chooser, move.actor);
        if (!actor ||
            (move.kind != MOVE_PROMOTE && move.kind != MOVE_TIME && actor != foremost(chooser)) ||
            (!ac_move_is_departure(move.kind) && !can_suffer(rt, move.kind, actor))) {
            ac_trial_mismatch(chooser->trial, move);
            continue;
        }
        make_move(rt, move.kind, actor);
        if (!ac_move_is_departure(move.kind))
            return move.kind == MOVE_TIME ? NULL : actor;
    }
    return foremost(chooser);
}

static struct actor *choose(actium_runtime *rt, struct chooser *chooser) {
    struct trial *trial = chooser->trial;
    const struct move *turn;
    switch (trial->strategy) {
    case STRATEGY_UNIFORM:
        return chooser->eligible[ac_random_below(&trial->random, chooser->eligible_count)];
    case STRATEGY_PREFIX:
        turn = guidance(chooser);
        return chooser->eligible[turn ? turn->choice : 0];
    case STRATEGY_GUIDED:
        for (turn = guidance(chooser);
             turn && foremost(chooser) != chooser->eligible[turn->choice];)
            make_move(rt, MOVE_DELAY, foremost(chooser));
        return foremost(chooser);
    case STRATEGY_LENIENT:
        return choose_leniently(rt, chooser);
    case STRATEGY_STRICT:
        return choose_strictly(rt, chooser);
    default:
        for (int i = 0; i < MOST_CHANGES; i++)
            if (trial->changes[i] == chooser->turn + 1)
                foremost(chooser)->rank = BEHIND_ALL + ++chooser->reorderings;
        return foremost(chooser);
    }
}

static bool draws_fault(struct trial *trial, int64_t flag, uint64_t odds) {
    return trial->fault_kinds & flag && trial->faults_left > 0 &&
           ac_random_below(&trial->random, odds) == 0;
}

static bool suffers(actium_runtime *rt, enum move_kind kind, int64_t flag, struct actor *actor) {
    struct chooser *chooser = chooser_of(rt);
    struct trial *trial = chooser->trial;
    bool is_due = false;
    if (trial->strategy == STRATEGY_GUIDED)
        is_due = ac_script_next(trial, chooser->turn + 1, false, kind).kind != MOVE_NONE;
    else if (trial->strategy == STRATEGY_LENIENT)
        is_due = is_scripted(chooser, kind, actor);
    else
        is_due = draws_fault(trial, flag, trial->turn_odds);
    if (!is_due || !can_suffer(rt, kind, actor))
        return false;
    trial->faults_left--;
    make_move(rt, kind, actor);
    return true;
}

static void note_turn(struct chooser *chooser, struct actor *actor) {
    struct move turn = move_of(chooser, MOVE_TURN, actor);
    turn.digest = digest_of(chooser);
    turn.options = (uint32_t)chooser->eligible_count;
    while (chooser->eligible[turn.choice] != actor)
        turn.choice++;
    chooser->trial->is_starved |= !ac_moves_add(&chooser->trial->turns, turn);
    actor->turns++;
}

/* Time passes before the choice is made, so that the guide has only one choice for each turn. */
static struct actor *decide(actium_runtime *rt, struct chooser *chooser) {
    struct trial *trial = chooser->trial;
    if (!trial)
        return foremost(chooser);
    bool has_faults = trial->fault_kinds || trial->script.count;
    if (has_faults && suffers(rt, MOVE_TIME, ACTIUM_FAULT_TIME, chooser->eligible[0]))
        return NULL;
    struct actor *actor = choose(rt, chooser);
    if (actor && has_faults)
        suffers(rt, MOVE_FAIL, ACTIUM_FAULT_FAIL, actor);
    if (actor)
        note_turn(chooser, actor);
    return actor;
}

static struct actor *pop(actium_runtime *rt) {
    struct chooser *chooser = chooser_of(rt);
    struct actor *actor = survey(rt, chooser);
    if (!actor && (!chooser->count || !(actor = decide(rt, chooser))))
        return NULL;
    chooser->turn += ac_turn_is_due(rt, actor);
    chooser->latest = actor;
    size_t at = 0;
    while (chooser->ready[at].actor != actor)
        at++;
    for (chooser->count--; at < chooser->count; at++)
        chooser->ready[at] = chooser->ready[at + 1];
    return actor;
}

/* It cannot say who is next without choosing. The latest stands in, for the census of a
 * livelock. */
static struct actor *peek(actium_runtime *rt) {
    struct chooser *chooser = chooser_of(rt);
    struct actor *stale = survey(rt, chooser);
    if (stale || !chooser->count)
        return stale;
    return chooser->latest && chooser->latest->flags & FLAG_QUEUED ? chooser->latest
                                                                   : foremost(chooser);
}

struct move ac_chooser_write(struct runtime *runtime, size_t size) {
    struct trial *trial = runtime->step.chooser->trial;
    struct move move = {.kind = MOVE_NONE};
    if (!trial)
        return move;
    uint32_t at = ++trial->writes;
    if (trial->strategy == STRATEGY_STRICT || trial->strategy == STRATEGY_GUIDED)
        move = ac_script_next(trial, at, true, MOVE_NONE);
    else if (trial->strategy == STRATEGY_LENIENT)
        move = ac_script_take(trial, (struct move){.kind = MOVE_LAG, .at = at});
    else if (draws_fault(trial, ACTIUM_FAULT_DELAY, trial->write_odds))
        move.kind = MOVE_LAG;
    else if (size > 1 && draws_fault(trial, ACTIUM_FAULT_SPLIT, trial->write_odds))
        move = (struct move){MOVE_SPLIT,
                             .actor = 1 + (uint32_t)ac_random_below(&trial->random, size - 1)};
    else if (draws_fault(trial, ACTIUM_FAULT_CUT, trial->write_odds))
        move.kind = MOVE_CUT;
    if (move.kind == MOVE_SPLIT && move.actor >= size) {
        if (trial->strategy == STRATEGY_STRICT)
            ac_trial_mismatch(trial, move);
        move.kind = MOVE_NONE;
    }
    if (move.kind == MOVE_NONE)
        return move;
    move.at = at;
    trial->faults_left--;
    trial->is_starved |= !ac_moves_add(&trial->moves, move);
    ac_monitor_remark(&runtime->system, 0,
                      move.kind == MOVE_LAG     ? "the network delays a write"
                      : move.kind == MOVE_SPLIT ? "the network splits a write"
                                                : "the network cuts a connection");
    return move;
}

bool ac_chooser_attach(struct runtime *runtime, struct trial *trial) {
    actium_runtime *rt = &runtime->system;
    if ((trial->trace && !ac_monitor(rt)) ||
        !(runtime->step.chooser = calloc(1, sizeof(struct chooser))))
        return false;
    runtime->step.chooser->trial = trial;
    trial->runtime = runtime;
    rt->ops.ready = make_ready;
    rt->ops.peek = peek;
    rt->ops.pop = pop;
    rt->random = trial->seed;
    if (trial->trace)
        ac_monitor_set_trace(rt, trial->trace, true);
    return true;
}

void ac_chooser_detach(struct trial *trial) {
    if (!trial->runtime)
        return;
    actium_runtime *rt = &trial->runtime->system;
    trial->has_drawn = rt->has_drawn;
    if (rt->monitor && rt->monitor->borrows_trace)
        ac_monitor_set_trace(rt, NULL, false);
    chooser_of(rt)->trial = NULL;
    trial->runtime = NULL;
}

void ac_chooser_free(struct runtime *runtime) {
    struct chooser *chooser = runtime->step.chooser;
    if (!chooser)
        return;
    if (chooser->trial)
        ac_chooser_detach(chooser->trial);
    free(chooser->ready);
    free(chooser->eligible);
    free(chooser);
}
