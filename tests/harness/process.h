/* What the operating system says of this process. */
#ifndef PROCESS_H
#define PROCESS_H

#include <actium.h>

/* In nanoseconds. */
int64_t process_monotonic_time(void);
int64_t process_cpu_time(void);

/* How often it has gone to sleep. */
int64_t process_sleep_count(void);
int64_t process_resident_bytes(void);
int64_t process_descriptor_count(void);

/* Sets the limit on descriptors, as far as the hard limit allows. */
void process_limit_descriptors(int64_t most);

/* Runs for 200 ms, and expects that to use next to no CPU. */
void process_expect_rest(actium_runtime *runtime);

/* Makes a new folder the working one. It is removed, with its files, when the process ends. */
void process_enter_new_folder(void);

/* Runs the function in a forked child, and returns its wait status: 0 if the function returned. */
int process_in_child(void (*function)(void *argument), void *argument);

#endif
