#include "runtimes/platform/stack.h"

#include "core/list.h"
#include "runtimes/platform/guard.h"
#include "runtimes/platform/switch.h"

#include <sys/mman.h>

#ifdef __has_feature
#define HAS_FEATURE(feature) __has_feature(feature)
#else
#define HAS_FEATURE(feature) 0
#endif

/* Tools that follow the stack pointer must be told of each stack and each switch. */
#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
#include <sanitizer/common_interface_defs.h>
#define WITH_ASAN(statement) statement
#else
#define WITH_ASAN(statement)
#endif
#if defined(__SANITIZE_THREAD__) || HAS_FEATURE(thread_sanitizer)
#include <sanitizer/tsan_interface.h>
#define WITH_TSAN(statement) statement
#else
#define WITH_TSAN(statement)
#endif
#if __has_include(<valgrind/valgrind.h>)
#include <valgrind/valgrind.h>
#define WITH_VALGRIND(statement) statement
#else
#define WITH_VALGRIND(statement)
#endif

enum { GUARD_SIZE = 64 * 1024, MOST_SPARES = 128 };

/* It lives at the top of its own mapping. */
struct stack {
    _Alignas(64) struct machine_context inside;
    struct machine_context outside;
    struct stack *next_spare;
    char *bottom;
    actium_runtime *runtime;
    actium_callback callback;
    const actium_event *event;
    int32_t outcome;
    bool is_busy;

    unsigned valgrind_id;
    void *tsan_inside;
    void *tsan_outside;
    void *asan_inside;
    const void *asan_outside;
    size_t asan_outside_size;
};

static size_t usable_size(const struct stack *stack) {
    return (size_t)((const char *)stack - stack->bottom);
}

static void arrive(struct stack *stack) {
    WITH_ASAN(__sanitizer_finish_switch_fiber(stack->asan_inside, &stack->asan_outside,
                                              &stack->asan_outside_size));
    (void)stack;
}

void ac_stack_suspend(struct stack *stack) {
    WITH_ASAN(__sanitizer_start_switch_fiber(&stack->asan_inside, stack->asan_outside,
                                             stack->asan_outside_size));
    WITH_TSAN(__tsan_switch_to_fiber(stack->tsan_outside, 0));
    ac_switch(&stack->outside, &stack->inside);
    arrive(stack);
}

static void serve(struct machine_context *inside) {
    struct stack *stack = CONTAINER_OF(inside, struct stack, inside);
    arrive(stack);
    for (;;) {
        /* The caller's event is used again while this callback is suspended. */
        actium_event event = *stack->event;
        stack->outcome = stack->callback(stack->runtime, &event);
        stack->is_busy = false;
        ac_stack_suspend(stack);
    }
}

void ac_stack_run(struct stack *stack, actium_runtime *runtime, actium_callback callback,
                  const actium_event *event) {
    stack->runtime = runtime;
    stack->callback = callback;
    stack->event = event;
    stack->is_busy = true;
    WITH_ASAN(void *saved = NULL);
    WITH_ASAN(__sanitizer_start_switch_fiber(&saved, stack->bottom, usable_size(stack)));
    WITH_TSAN(stack->tsan_outside = __tsan_get_current_fiber());
    WITH_TSAN(__tsan_switch_to_fiber(stack->tsan_inside, 0));
    ac_switch(&stack->inside, &stack->outside);
    WITH_ASAN(__sanitizer_finish_switch_fiber(saved, NULL, NULL));
}

bool ac_stack_has_ended(const struct stack *stack, int32_t *outcome) {
    *outcome = stack->outcome;
    return !stack->is_busy;
}

static void prepare(struct stack *stack) {
    ac_switch_prepare(&stack->inside, stack->bottom, usable_size(stack), serve);
    stack->is_busy = false;
    WITH_TSAN(stack->tsan_inside = __tsan_create_fiber(0));
    WITH_VALGRIND(stack->valgrind_id = VALGRIND_STACK_REGISTER(stack->bottom, stack));
}

static void forget(struct stack *stack) {
    WITH_ASAN(ASAN_UNPOISON_MEMORY_REGION(stack->bottom, usable_size(stack)));
    WITH_TSAN(__tsan_destroy_fiber(stack->tsan_inside));
    WITH_VALGRIND(VALGRIND_STACK_DEREGISTER(stack->valgrind_id));
    (void)stack;
}

struct stack *ac_stack_take(struct stacks *stacks) {
    struct stack *stack = stacks->spares;
    if (stack) {
        stacks->spares = stack->next_spare;
        stacks->spare_count--;
        return stack;
    }
    char *mapping = ac_map_guarded(GUARD_SIZE + stacks->size, GUARD_SIZE);
    if (!mapping)
        return NULL;
    stack = (struct stack *)(void *)(mapping + GUARD_SIZE + stacks->size) - 1;
    stack->bottom = mapping + GUARD_SIZE;
    prepare(stack);
    return stack;
}

static bool unmap(const struct stacks *stacks, struct stack *stack) {
    return munmap(stack->bottom - GUARD_SIZE, GUARD_SIZE + stacks->size) == 0;
}

void ac_stack_give(struct stacks *stacks, struct stack *stack) {
    if (stack->is_busy || stacks->spare_count >= MOST_SPARES) {
        forget(stack);
        /* Unmapping splits a mapping, which fails when the process has too many. */
        if (stacks->spare_count >= MOST_SPARES && unmap(stacks, stack))
            return;
        prepare(stack);
    }
    stack->next_spare = stacks->spares;
    stacks->spares = stack;
    stacks->spare_count++;
}

void ac_stacks_free(struct stacks *stacks) {
    while (stacks->spares) {
        struct stack *stack = ac_stack_take(stacks);
        forget(stack);
        unmap(stacks, stack);
    }
}
