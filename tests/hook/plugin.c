/* A library for calls.c to load late. */
#include <unistd.h>

int nap(void);

int nap(void) {
    return usleep(2000);
}
