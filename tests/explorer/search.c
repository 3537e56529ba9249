/* The explorer finds each classic bug, shrinks it, and leaves its repaired twin alone. */
#include "classics/classic.h"
#include "suite.h"

#include <inttypes.h>

static void expect_of(const struct classic *classic, int64_t seed, bool holds, const char *what) {
    if (!holds)
        ck_abort_msg("%s, with seed %" PRId64 ": %s", classic->name, seed, what);
}

TEST(ON_STEP, every_bug_is_hidden_at_first_found_from_100_seeds_and_shrunk) {
    const struct classic *classic = NULL;
    for (int index = 0; (classic = classic_at(index)); index++)
        for (int64_t seed = 1; seed <= suite_size(WITH_SANITIZER ? 10 : 100, 100); seed++) {
            actium_finding finding = classic_explore(classic, false, seed);
            expect_of(classic, seed, finding.verdict == ACTIUM_VERDICT_FAILED, "not found");
            expect_of(classic, seed, finding.runs > 1, "the default order shows it");
            expect_of(classic, seed, finding.departures <= 3, "over three departures");
            expect_of(classic, seed, finding.faults == (classic->faults != 0), "needless faults");
        }
}

TEST(ON_STEP, no_repaired_twin_raises_an_alarm) {
    const struct classic *classic = NULL;
    for (int index = 0; (classic = classic_at(index)); index++)
        for (int64_t seed = 1; seed <= suite_size(1, 100); seed++)
            expect_of(classic, seed,
                      classic_explore(classic, true, seed).verdict == ACTIUM_VERDICT_PASSED,
                      "a false alarm");
}
