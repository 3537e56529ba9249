#include "thread.h"

#include "suite.h"

static void *run_thread(void *argument) {
    struct thread *thread = argument;
    thread->function(thread->number);
    return NULL;
}

void thread_start(struct thread *thread, void (*function)(int64_t number), int64_t number) {
    *thread = (struct thread){.function = function, .number = number};
    EXPECT_OK(pthread_create(&thread->id, NULL, run_thread, thread));
}

void thread_join(struct thread *thread) {
    EXPECT_OK(pthread_join(thread->id, NULL));
}

void on_another_thread(void (*function)(int64_t number), int64_t number) {
    struct thread thread;
    thread_start(&thread, function, number);
    thread_join(&thread);
}

void on_many_threads(void (*function)(int64_t number)) {
    struct thread threads[THREADS];
    for (int at = 0; at < THREADS; at++)
        thread_start(&threads[at], function, at);
    for (int at = 0; at < THREADS; at++)
        thread_join(&threads[at]);
}
