import contextlib
import functools
import re
import sys
import textwrap
import time
import warnings

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from helpers import ArrayGraph, distributions
from netcourse import check, quiz, solved
from netcourse.checks import (
    Wrong,
    as_mapping,
    as_sequence,
    as_set,
    expect_close,
    expect_equal,
    running,
)
from netcourse.checks.expectations import ROUNDED
from netcourse.checks.guards import watch_calls
from netcourse.checks.judging import LEVEL_PER_TEST, MAX_TESTS_PER_ROUND, judge
from netcourse.checks.plain import Opaque, plain
from netcourse.checks.registry import Exercise, find_exercise
from netcourse.checks.running import run
from netcourse.sandbox import protocol
from tests.answers.c05_node_and_edge_sampling import edges_with_replacement, running_totals


def test_repr_is_the_score_that_nbgrader_reads():
    passed, failed = check("ks_distance", running_totals), check("ks_distance", max)
    assert (repr(passed), passed.score, passed.max_score, passed.hint) == ("2.0", 2, 2, "")
    assert (repr(failed), failed.passed, bool(failed)) == ("0.0", False, False)


def test_error_shows_the_students_line_and_not_a_librarys():
    def answer(first, second):
        return np.concatenate([first, [second]])

    hint = check("ks_distance", answer).hint
    assert "ValueError" in hint
    assert "`return np.concatenate([first, [second]])`" in hint


def test_case_is_code_that_repeats_the_failure():
    *lines, call, returned = check("incident_subgraph_sampling", edges_with_replacement).case.split(
        "\n"
    )
    namespace = {"nx": nx, "incident_subgraph_sampling": edges_with_replacement}
    exec("\n".join(lines), namespace)
    assert eval(call, namespace).number_of_edges() < 3
    assert returned.startswith("# returned a graph with nodes")


def test_students_text_stays_text():
    def answer(first, second):
        raise ValueError("<script>alert(1)</script>")

    assert "<script>" not in check("ks_distance", answer)._repr_html_()


def test_prints_and_warnings_cost_nothing_and_are_not_shown(capsys):
    def answer(first, second):
        print("working", file=sys.stderr)
        warnings.warn("careful", stacklevel=1)
        return running_totals(first, second)

    assert check("ks_distance", answer).passed
    assert capsys.readouterr() == ("", "")


def test_endless_loop_and_exit_end_in_hints(monkeypatch):
    def endless(first, second):
        while True:
            first = first + 0

    monkeypatch.setattr(running, "SECONDS_PER_REQUEST", 0.2)
    assert "still running" in check("ks_distance", endless).hint
    assert "SystemExit" in check("ks_distance", lambda *args: sys.exit()).hint


def test_time_without_the_processor_counts_only_when_it_drags_on(monkeypatch):
    def kept_waiting(seconds):
        pauses = [seconds]
        return lambda *args: time.sleep(pauses.pop() if pauses else 0) or running_totals(*args)

    def asleep(first, second):
        while True:
            time.sleep(0.01)

    monkeypatch.setattr(running, "SECONDS_PER_REQUEST", 0.5)
    assert check("ks_distance", kept_waiting(0.7)).passed
    assert "still running" in check("ks_distance", asleep).hint


def test_reference_is_noticed_under_another_name_and_on_late_cases_alone():
    alias = distributions.ks_distance

    def answer(first, second):
        return (alias if len(first) > 100 else running_totals)(first, second)

    assert "helpers.distributions.ks_distance" in check("ks_distance", answer).hint


@pytest.mark.parametrize(
    ("routine", "call"),
    [
        ("networkx.pagerank", lambda: nx.pagerank(nx.path_graph(3))),
        ("numpy.cumsum", lambda: np.cumsum([1])),
        ("igraph.Graph.transitivity_undirected", lambda: igraph.Graph().transitivity_undirected()),
    ],
)
def test_library_routines_are_noticed(routine, call):
    called = []
    with watch_calls((routine, "helpers.measures.pagerank"), called):
        call()
    assert set(called) == {routine}


def test_table_of_the_public_cases_fails_in_grading():
    table = {}

    def learning(first, second):
        return table.setdefault((tuple(first), tuple(second)), running_totals(first, second))

    def reciting(first, second):
        return table.get((tuple(first), tuple(second)), 0)

    assert check("ks_distance", learning).passed
    assert not judge(find_exercise("ks_distance"), functools.partial(run, reciting), 5).passed


def test_judge_cannot_overspend_the_false_failure_bound():
    def greedy(answer, rng):
        for _ in range(MAX_TESTS_PER_ROUND + 1):
            answer.draws(times=1).expect_law({0: 1}, int)

    assert 2 * MAX_TESTS_PER_ROUND * LEVEL_PER_TEST < 1e-6
    with pytest.raises(RuntimeError, match="false-failure"):
        judge(Exercise("greedy", 1, "", (), greedy), functools.partial(run, lambda seed: 0))


def test_solved_follows_the_latest_check(capsys):
    check("ks_distance", running_totals)
    assert solved(running_totals)
    check("ks_distance", max)
    assert not solved(running_totals)
    assert capsys.readouterr().out.count("\n") == 1


def test_unknown_name_and_missing_function():
    with pytest.raises(ValueError, match="Did you mean 'ks_distance'"):
        check("ks_distanse", max)
    assert "should be a function" in check("ks_distance", 0.5).hint


def test_quiz_explains_each_option_and_keeps_the_key_out_of_its_text():
    question = quiz("05.edges_kept")
    assert question._repr_html_().count("<details") == 4
    assert "Yes" not in repr(question)


def test_equivalent_forms_have_one_plain_form():
    forms = [[1, 2], (1, 2), np.array([1, 2]), range(1, 3), iter([1, 2]), pd.Series([1, 2])]
    assert {plain(form) for form in forms} == {(1, 2)}
    assert plain(sparse.csr_array(np.eye(2))) == plain(np.eye(2)) == ((1, 0), (0, 1))
    assert plain({np.str_("a"): np.float32(0.5)}) == {"a": 0.5}
    G = nx.path_graph(3)
    assert plain(G) == plain(G.subgraph(G)) == plain(ArrayGraph.from_networkx(G))
    assert plain(object()) == Opaque("object")


LOOPS = {
    "bare except": "while True:\n  try: x = 1 / 0\n  except: pass",
    "asleep inside": "while True:\n  try: time.sleep(0.01)\n  except BaseException: continue",
    "nested": "while True:\n try:\n  while True:\n   try: time.sleep(0.01)\n   except: pass\n"
    " except: pass",
    "kept": "seen = []\nwhile True:\n  try: time.sleep(0.01)\n"
    "  except BaseException as error: seen.append(error)",
    "finally": "while True:\n  try: time.sleep(0.01)\n  finally: continue",
    "suppressed": "while True:\n  with contextlib.suppress(BaseException): time.sleep(0.01)",
    "in a callee": "def wait():\n  try: time.sleep(0.01)\n  except: return\nwhile True: wait()",
}


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("loop", LOOPS)
def test_a_loop_that_swallows_the_interruption_is_stopped(monkeypatch, loop):
    monkeypatch.setattr(running, "SECONDS_PER_REQUEST", 0.05)
    namespace, tracer = {"time": time, "contextlib": contextlib}, sys.gettrace()
    exec("def answer(first, second):\n" + textwrap.indent(LOOPS[loop], "    "), namespace)
    result = check("ks_distance", namespace["answer"])
    assert result.error == "TooSlow" and "still running" in result.hint
    assert sys.gettrace() is tracer


def test_what_the_failing_call_printed_is_shown():
    def talkative(G, n, seed=None):
        print(f"<seed {seed}>")
        return edges_with_replacement(G, n, seed)

    result = check("incident_subgraph_sampling", talkative)
    (seed,) = re.findall(r"seed=(\d+)", result.case)
    assert result.printed == f"<seed {seed}>\n"
    assert f"&lt;seed {seed}&gt;" in result._repr_html_() and f"<seed {seed}>" in str(result)
    passed = check("ks_distance", lambda *args: print("x" * 10**4) or running_totals(*args))
    assert passed and "last call" in passed._repr_html_() and len(passed.printed) < 2000


def square(answer, rng):
    for x in (2, 3, rng.uniform(4, 5)):
        expect_close(answer(x), x**2 / 7, {"Doubled.": 2 * x / 7, "Cubed.": x**3 / 7, "Two.": 2})


@pytest.mark.parametrize(
    ("answer", "named"),
    [
        (lambda x: x**3 / 7, ["Cubed."]),
        (lambda x: 2 * x / 7, ["Doubled."]),  # right on the first case
        (lambda x: 2, ["Two."]),
        (lambda x: x, []),  # fits "Two." on the first case alone
        (lambda x: min(x, 3) ** 3 / 7, []),  # fits "Cubed." on two cases, but not on the third
        (lambda x: round(x**2 / 7, 3), [ROUNDED]),
    ],
)
def test_a_mistake_is_named_only_if_it_fits_on_two_cases_and_fails_on_none(answer, named):
    result = judge(Exercise("square", 1, "", (), square), functools.partial(run, answer))
    *found, fact = result.hint.splitlines()
    assert found == named and fact.startswith("The result should be")


def test_a_series_and_a_dictionarys_keys_have_both_their_readings():
    series, keys = plain(pd.Series({"b": 1, "a": 2})), plain(dict.fromkeys("ba").keys())
    series, keys = protocol.unpack_reply(protocol.pack_reply(running.Reply([series, keys]))).values
    assert (as_mapping(series), as_sequence(series)) == ({"a": 2, "b": 1}, (1, 2))
    assert (as_set(keys), as_sequence(keys)) == ({"a", "b"}, ("b", "a"))
    expect_equal((series, {0: keys}), [{"a": 2, "b": 1}, {0: ["b", "a"]}])
    with pytest.raises(Wrong, match="Expected a list"):
        as_sequence(plain({"a", "b"}))
