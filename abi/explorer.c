#include "abi/entry.h"

#include "runtimes/step/explorer/explorer.h"
#include "runtimes/step/explorer/finding.h"

int32_t actium_explorer_create(const actium_explore_options *given, actium_explorer **made) {
    actium_explore_options options = {0};
    CHECK(ac_read_options(NULL, &options, sizeof options, given));
    bool has_faults = options.flags & ~(int64_t)(ACTIUM_EXHAUSTIVE | ACTIUM_ANY_SEED);
    if (!made || options.flags < 0 || options.flags >= 2 * (int64_t)ACTIUM_ANY_SEED ||
        options.runs < 0 || options.max_steps < 0 || options.max_faults < 0 ||
        (options.flags & ACTIUM_EXHAUSTIVE && has_faults))
        return ACTIUM_INVALID_ARGUMENT;
    *made = ac_explorer_new(&options);
    return *made ? ACTIUM_OK : ACTIUM_NO_MEMORY;
}

int32_t actium_explorer_destroy(actium_explorer *explorer) {
    if (!explorer)
        return ACTIUM_INVALID_ARGUMENT;
    ac_explorer_free(explorer);
    return ACTIUM_OK;
}

int32_t actium_explorer_next(actium_explorer *explorer, const actium_runtime_options *given,
                             actium_runtime **made) {
    actium_runtime_options options;
    CHECK(ac_read_runtime_options(&options, given));
    return explorer && made ? ac_explorer_next(explorer, options, made) : ACTIUM_INVALID_ARGUMENT;
}

int32_t actium_explorer_end(actium_explorer *explorer, const char *failure) {
    return explorer ? ac_explorer_end(explorer, failure) : ACTIUM_INVALID_ARGUMENT;
}

int32_t actium_explorer_finding(actium_explorer *explorer, actium_finding *finding) {
    return explorer && finding ? ac_explorer_finding(explorer, finding) : ACTIUM_INVALID_ARGUMENT;
}

static const char *run_once(actium_runtime *rt, actium_scenario scenario, int64_t context,
                            struct text *failure) {
    const char *complaint = scenario(rt, context);
    if (complaint)
        ac_text_add(failure, "%s", complaint);
    int64_t status = actium_close(rt);
    if (status < 0 && !complaint)
        ac_text_add(failure, "%s", actium_explain(rt, status));
    actium_destroy(rt);
    return complaint || status < 0 ? failure->bytes : NULL;
}

int32_t actium_explore(actium_explorer *explorer, const actium_runtime_options *given,
                       actium_scenario scenario, int64_t context, actium_finding *finding) {
    actium_runtime_options options;
    CHECK(ac_read_runtime_options(&options, given));
    if (!explorer || !scenario || !finding || options.flags & ACTIUM_WITH_PORT)
        return ACTIUM_INVALID_ARGUMENT;
    for (;;) {
        actium_runtime *rt;
        int32_t status = ac_explorer_next(explorer, options, &rt);
        CHECK(status);
        if (status == 0)
            break;
        struct text failure;
        failure.size = 0;
        CHECK(ac_explorer_end(explorer, run_once(rt, scenario, context, &failure)));
    }
    CHECK(ac_explorer_finding(explorer, finding));
    return (int32_t)finding->verdict;
}
