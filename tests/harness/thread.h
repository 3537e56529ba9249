/* Threads that run a function of one number. */
#ifndef THREAD_H
#define THREAD_H

#include <pthread.h>
#include <stdint.h>

enum { THREADS = 4 };

struct thread {
    pthread_t id;
    void (*function)(int64_t number);
    int64_t number;
};

void thread_start(struct thread *thread, void (*function)(int64_t number), int64_t number);
void thread_join(struct thread *thread);

/* These return when the threads have ended. The second numbers its THREADS from 0. */
void on_another_thread(void (*function)(int64_t number), int64_t number);
void on_many_threads(void (*function)(int64_t number));

#endif
