/* What the operating system says of this process. */
#ifndef PROCESS_H
#define PROCESS_H

#include <stdint.h>

/* In nanoseconds. */
int64_t process_monotonic_time(void);
int64_t process_cpu_time(void);

/* How often it has gone to sleep. */
int64_t process_sleep_count(void);
int64_t process_resident_bytes(void);
int64_t process_descriptor_count(void);

/* Runs the function in a forked child, and returns its wait status: 0 if the function returned. */
int process_in_child(void (*function)(void *argument), void *argument);

#endif
