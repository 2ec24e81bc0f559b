"""Random patterns and rule files. For a long run: UDQ_FUZZ_EXAMPLES=100000 pytest tests/test_fuzz_patterns.py"""

import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_patterns import check_file, check_pattern, random_file, random_pattern

LONG_RUN = int(os.environ.get("UDQ_FUZZ_EXAMPLES", "0"))
fuzzing = settings(max_examples=LONG_RUN or 60, derandomize=not LONG_RUN)
RANDOM = st.randoms(use_true_random=True)


@fuzzing
@given(RANDOM.map(random_pattern) | st.text())
def test_a_pattern_runs_or_is_refused(pattern):
    check_pattern(pattern)


@fuzzing
@given(text=RANDOM.map(random_file))
def test_a_file_runs_or_is_refused(tmp_path_factory, text):
    check_file(text, tmp_path_factory.getbasetemp() / "random.udq")


def test_many_random_patterns_get_as_far_as_running():
    assert sum(check_pattern(random_pattern(random.Random(seed))) for seed in range(60)) > 10


@pytest.mark.parametrize("text", ["repeat {\n?a -> ?b => ?a\n}", "?a =[nsubj]=> ?b => ?a"])
def test_rules_that_once_crashed(tmp_path, text):
    assert not check_file(text, tmp_path / "found.udq")
