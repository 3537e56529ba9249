#include "runtimes/step/explorer/finding.h"

#include "core/report/diagram.h"
#include "core/report/escape.h"
#include "runtimes/step/explorer/explorer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void write_count(FILE *out, const char *before, int64_t count, const char *noun) {
    fprintf(out, "%s%" PRId64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void write_failure(FILE *out, const actium_explorer *explorer) {
    const actium_finding *finding = &explorer->finding;
    if (explorer->options.schedule)
        fputs("the replay failed: ", out);
    else
        fprintf(out, "run %" PRId64 " of seed %" PRId64 " failed: ", finding->runs, finding->seed);
    ac_put_line(out, explorer->failure);
    write_count(out, "\nit takes ", finding->departures, "departure");
    write_count(out, " from the default order and ", finding->faults, "fault");
    fputs(": replay \"", out);
    ac_schedule_write(out, &explorer->schedule);
    fputs("\"\n", out);
    ac_write_trace(out, explorer->trial.trace, true);
}

static void write_mismatch(FILE *out, const actium_explorer *explorer) {
    const struct move *misfit = &explorer->trial.misfit;
    if (!explorer->options.schedule) {
        fprintf(out,
                "the scenario is not deterministic: given the same turns, it went another way at "
                "turn %" PRId64
                ". Make its state anew in each run, and take time and random numbers "
                "from the runtime",
                explorer->finding.turn);
        if (explorer->failure) {
            fputs(". It had failed with: ", out);
            ac_put_line(out, explorer->failure);
        }
        return;
    }
    fprintf(out, "the schedule does not fit at turn %" PRId64 ": ", explorer->finding.turn);
    if (ac_move_is_at_write(misfit->kind))
        fprintf(out, "it expects another write number %" PRIu32, misfit->at);
    else
        fprintf(out, "it expects %s number %" PRIu32 " to be %s at turn %" PRIu32,
                misfit->actor % 2 ? "task" : "actor", misfit->actor / 2,
                misfit->kind == MOVE_PROMOTE || misfit->kind == MOVE_TIME ? "ready" : "next",
                misfit->at);
    fputs(". The program has changed, or is not deterministic\n", out);
    ac_write_trace(out, explorer->trial.trace, true);
}

static void write_text(FILE *out, const actium_explorer *explorer) {
    const actium_finding *finding = &explorer->finding;
    if (finding->verdict == ACTIUM_VERDICT_FAILED)
        write_failure(out, explorer);
    else if (finding->verdict == ACTIUM_VERDICT_MISMATCH)
        write_mismatch(out, explorer);
    else if (finding->verdict == ACTIUM_VERDICT_INVALID)
        fprintf(out, "%s%s",
                finding->runs ? "" : "the schedule cannot be read: ", explorer->complaint);
    else if (finding->verdict == ACTIUM_VERDICT_EXHAUSTED)
        write_count(out, "it passed in every order, which took ", finding->runs, "run");
    else
        write_count(out, "it passed ", finding->runs, "run");
}

static bool put_into_words(actium_explorer *explorer) {
    actium_finding *finding = &explorer->finding;
    const struct moves *moves = &explorer->schedule.moves;
    finding->departures = 0;
    for (size_t i = 0; i < moves->count; i++)
        finding->departures += ac_move_is_departure(moves->items[i].kind);
    finding->faults = (int64_t)moves->count - finding->departures;

    size_t size;
    FILE *out = open_memstream(&explorer->words, &size);
    if (!out)
        return false;
    if (explorer->trial.trace)
        ac_schedule_write(out, &explorer->schedule);
    fputc('\0', out);
    write_text(out, explorer);
    fputc('\0', out);
    bool is_whole =
        (!explorer->trial.trace || ac_write_mermaid(out, explorer->trial.trace)) && !ferror(out);
    if (fclose(out) != 0 || !is_whole)
        return false;
    finding->schedule = explorer->words;
    finding->text = strchr(finding->schedule, '\0') + 1;
    finding->diagram = strchr(finding->text, '\0') + 1;
    return true;
}

int32_t ac_explorer_finding(actium_explorer *explorer, actium_finding *finding) {
    if (explorer->stage != FINISHED)
        return ACTIUM_INVALID_STATE;
    if (!explorer->words && !put_into_words(explorer)) {
        free(explorer->words);
        explorer->words = NULL;
        return ACTIUM_NO_MEMORY;
    }
    *finding = explorer->finding;
    return ACTIUM_OK;
}
