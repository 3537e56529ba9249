#include "process.h"

#include "suite.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int64_t read_clock(clockid_t clock) {
    struct timespec time;
    EXPECT_OK(clock_gettime(clock, &time));
    return time.tv_sec * SECOND + time.tv_nsec;
}

int64_t process_monotonic_time(void) {
    return read_clock(CLOCK_MONOTONIC);
}

int64_t process_cpu_time(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

int64_t process_sleep_count(void) {
    struct rusage usage;
    EXPECT_OK(getrusage(RUSAGE_SELF, &usage));
    return usage.ru_nvcsw;
}

int64_t process_resident_bytes(void) {
    char line[128];
    FILE *file = fopen("/proc/self/statm", "r");
    EXPECT(file && fgets(line, sizeof line, file));
    fclose(file);
    char *second_field = NULL;
    EXPECT(strtoll(line, &second_field, 10) > 0);
    return strtoll(second_field, NULL, 10) * sysconf(_SC_PAGESIZE);
}

int64_t process_descriptor_count(void) {
    DIR *folder = opendir("/proc/self/fd");
    EXPECT(folder);
    int64_t count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

int process_in_child(void (*function)(void *argument), void *argument) {
    pid_t child = fork();
    EXPECT(child >= 0);
    if (child == 0) {
        function(argument);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    EXPECT_EQUAL(waitpid(child, &status, 0), child);
    return status;
}
