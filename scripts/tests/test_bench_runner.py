from pathlib import Path

import pytest
from runner.measure import Case, best_of
from runner.report import bound_table, peer_table


def case(workload, subject, size=1000, program=Path("run")):
    return Case("c", workload, subject, size, program)


def program_of(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def test_the_best_peer_counts_and_a_near_miss_is_a_miss():
    figures = {
        case("pingpong", "actium-fiber"): 20.0,
        case("pingpong", "actium-reactor"): 20.001,
        case("pingpong", "erlang"): 300.0,
        case("pingpong", "tokio"): 100.0,
    }
    assert peer_table("c", figures)[1][-3:] == ["5", "5.00 met", "4.99 MISSED"]


def test_there_is_no_verdict_without_a_peer():
    assert peer_table("c", {case("ring", "actium-fiber"): 9.0})[1][-2:] == ["-", "-"]


def test_a_workload_without_a_target_has_a_ratio_and_no_verdict():
    figures = {case("echo-idle", "actium-fiber"): 8.0, case("echo-idle", "epoll"): 6.0}
    assert peer_table("c", figures)[1][-3:] == ["-", "0.75", "-"]


def test_a_step_is_held_to_twice_its_base():
    figures = {
        case("pingpong", "actium-fiber"): 10.0,
        case("step", "actium-step", 10): 20.0,
        case("step", "actium-step", 1_000_000): 40.01,
    }
    assert [row[-1] for row in bound_table("c", figures)[1:]] == ["2.00 met", "2.01 MISSED"]


def test_an_explored_run_is_held_to_a_plain_one_and_to_its_budget():
    figures = {case("explore", "actium-step"): 30_000, case("explore-plain", "actium-step"): 20_000}
    assert [row[-1] for row in bound_table("c", figures)[1:]] == ["1.50 met", "1.50 MISSED"]


def test_the_lowest_of_the_runs_is_kept(tmp_path):
    (tmp_path / "run.figures").write_text("7\n3\n5\n")
    program = program_of(tmp_path / "run", 'head -n 1 "$0.figures"; sed -i 1d "$0.figures"')
    subject = case("ring", "tokio", program=program)
    assert best_of([subject], 3) == {subject: 3}


@pytest.mark.parametrize("script", ["echo 5; exit 1", "echo fast", "echo nan"])
def test_a_run_that_fails_gives_no_figure_and_spares_the_others(tmp_path, capsys, script):
    bad = case("ring", "tokio", program=program_of(tmp_path / "bad", script))
    good = case("ring", "erlang", program=program_of(tmp_path / "good", "echo 8"))
    assert best_of([bad, good], 2) == {good: 8}
    assert "c ring tokio" in capsys.readouterr().err
