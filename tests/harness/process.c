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

void process_limit_descriptors(int64_t most) {
    struct rlimit limit;
    EXPECT_OK(getrlimit(RLIMIT_NOFILE, &limit));
    limit.rlim_cur = (rlim_t)most < limit.rlim_max ? (rlim_t)most : limit.rlim_max;
    EXPECT_OK(setrlimit(RLIMIT_NOFILE, &limit));
}

void process_expect_rest(actium_runtime *runtime) {
    int64_t used = process_cpu_time();
    EXPECT_OK(actium_run_for(runtime, 200 * MILLISECOND));
    EXPECT(process_cpu_time() - used < 20 * MILLISECOND);
}

static char folder_path[] = "/tmp/actium-test-XXXXXX";

static void remove_folder(void) {
    DIR *folder = opendir(folder_path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(folder_path);
}

void process_enter_new_folder(void) {
    EXPECT(mkdtemp(folder_path) && chdir(folder_path) == 0 && atexit(remove_folder) == 0);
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
