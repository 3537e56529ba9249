/* sleep(), usleep(), nanosleep() and clock_nanosleep(). */
#include "runtimes/reactor/hook/poll.h"

#ifdef ACTIUM_REACTOR

#include "runtimes/platform/clock.h"
#include "runtimes/reactor/hook/imports.h"

#include <errno.h>
#include <unistd.h>

AC_REAL(sleep);
AC_REAL(usleep);
AC_REAL(nanosleep);
AC_REAL(clock_nanosleep);

/* As ac_caller_park(). It leaves in `*duration` what the real function has yet to sleep. */
static int sleep_parked(int64_t *duration) {
    struct caller *caller = *duration > 0 ? ac_caller_running() : NULL;
    if (!caller)
        return ENOTSUP;
    actium_runtime *rt = ac_caller_system(caller);
    int64_t deadline = ac_time_add(rt->ops.now(rt), *duration);
    while (*duration > 0) {
        int error = ac_hooked.doom ? ac_hooked.doom : ac_caller_park(caller, NULL, 0, *duration);
        if (error)
            return error;
        *duration = deadline - rt->ops.now(rt);
    }
    return 0;
}

/* A cancellation that was put off ends the next sleep. */
static int sleep_for(int64_t *duration) {
    const struct caller *caller = ac_caller_existing();
    if (ac_caller_manner(caller) == MANNER_CUT &&
        ac_hook_take_cancellation(ac_caller_system(caller)))
        return ECANCELED;
    return sleep_parked(duration);
}

static unsigned hooked_sleep(unsigned seconds) {
    int64_t left = seconds * AC_SECOND;
    int error = sleep_for(&left);
    unsigned whole = (unsigned)((left + AC_SECOND - 1) / AC_SECOND);
    if (error == ENOTSUP)
        return real_sleep(whole);
    if (error)
        errno = error;
    return error ? whole : 0;
}

static int hooked_usleep(useconds_t microseconds) {
    int64_t left = (int64_t)microseconds * 1000;
    int error = sleep_for(&left);
    if (error == ENOTSUP)
        return real_usleep((useconds_t)((left + 999) / 1000));
    return error ? ac_call_fail(error) : 0;
}

static int hooked_nanosleep(const struct timespec *duration, struct timespec *rest) {
    int64_t left = ac_hooked.hooks ? ac_duration_of(duration) : -1;
    if (left < 0)
        return real_nanosleep(duration, rest);
    int error = sleep_for(&left);
    struct timespec remaining = ac_timespec(left > 0 ? left : 0);
    if (error == ENOTSUP)
        return real_nanosleep(&remaining, rest);
    if (error && rest)
        *rest = remaining;
    return error ? ac_call_fail(error) : 0;
}

/* A time on another clock than the runtime's is left to the real function. */
static int hooked_clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                                  struct timespec *rest) {
    const struct hook *hook = ac_hook_running();
    int64_t left = hook ? ac_duration_of(time) : -1;
    bool is_absolute = flags & TIMER_ABSTIME;
    if (left < 0 || (clock != CLOCK_MONOTONIC && (clock != CLOCK_REALTIME || is_absolute)) ||
        (is_absolute && hook->runtime->system.policy.is_virtual))
        return real_clock_nanosleep(clock, flags, time, rest);
    left -= is_absolute ? ac_clock_read(clock) : 0;
    int error = sleep_for(&left);
    struct timespec remaining = ac_timespec(left > 0 ? left : 0);
    if (error == ENOTSUP)
        return real_clock_nanosleep(clock, flags, is_absolute ? time : &remaining, rest);
    if (error && rest && !is_absolute)
        *rest = remaining;
    return error;
}

const struct import ac_sleep_imports[] = {
    AC_IMPORT(sleep), AC_IMPORT(usleep), AC_IMPORT(nanosleep), AC_IMPORT(clock_nanosleep), {0}};

#endif
