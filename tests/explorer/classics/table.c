/* Prints, as Markdown, how many runs the explorer needs for each classic bug, from 100 seeds. */
#include "classic.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 100 };

static int compare(const void *first, const void *second) {
    return (int)(*(const int64_t *)first - *(const int64_t *)second);
}

static const char *fault_name(int64_t fault) {
    if (fault == ACTIUM_FAULT_TIME)
        return "time";
    return fault == ACTIUM_FAULT_FAIL ? "fail" : fault == ACTIUM_FAULT_SPLIT ? "split" : "";
}

static void print_row(const struct classic *classic) {
    int64_t runs[SEEDS];
    int64_t departures = 0;
    int found = 0;
    int alarms = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        actium_finding finding = classic_explore(classic, false, seed);
        runs[seed - 1] = finding.runs;
        found += finding.verdict == ACTIUM_VERDICT_FAILED;
        departures = finding.departures > departures ? finding.departures : departures;
        alarms += classic_explore(classic, true, seed).verdict != ACTIUM_VERDICT_PASSED;
    }
    qsort(runs, SEEDS, sizeof *runs, compare);
    printf("| %s | %s | %d | %" PRId64 " | %" PRId64 " | %" PRId64 " | %d |\n", classic->name,
           fault_name(classic->faults), found, runs[SEEDS / 2], runs[SEEDS - 1], departures,
           alarms);
}

int main(void) {
    puts("| bug | fault | found, of 100 seeds | median runs | most runs | most departures |"
         " alarms when repaired |\n|---|---|--:|--:|--:|--:|--:|");
    for (int index = 0; classic_at(index); index++)
        print_row(classic_at(index));
    return EXIT_SUCCESS;
}
