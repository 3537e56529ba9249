"""The metrics and the Perfetto file, read by parsers that are not ours."""

import json

from prometheus_client.parser import text_string_to_metric_families


def test_prometheus_reads_the_counters(report, text):
    families = list(text_string_to_metric_families(report("metrics", text, "second")))

    def total(name):
        return sum(s.value for family in families for s in family.samples if s.name == name)

    assert all(f.documentation and f.type in ("counter", "gauge") for f in families)
    assert total("actium_failures_total") == 2
    assert total("actium_dead_letters_total") == 2


def test_a_message_stays_text_in_the_perfetto_file(report, text):
    events = json.loads(report("perfetto", text))["traceEvents"]
    assert text in [event["name"] for event in events if event["ph"] == "X"]
