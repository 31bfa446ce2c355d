import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer_models.rouge import rouge

WORDS = st.lists(st.sampled_from("abcd"), min_size=1, max_size=12)


def test_scores_match_a_worked_example():
    assert rouge("The rooms are clean.", ["the room is very clean"]) == pytest.approx((6 / 9, 2 / 7, 6 / 9))


def test_an_empty_text_scores_zero():
    assert rouge("", ["clean rooms"]) == (0, 0, 0)


@settings(derandomize=True, deadline=None)
@given(WORDS, WORDS)
def test_rouge_l_agrees_with_the_textbook_table(left, right):
    table = [[0] * (len(right) + 1) for _ in range(len(left) + 1)]
    for i, one in enumerate(left):
        for j, other in enumerate(right):
            table[i + 1][j + 1] = table[i][j] + 1 if one == other else max(table[i][j + 1], table[i + 1][j])
    assert rouge(" ".join(left), [" ".join(right)]).longest == pytest.approx(2 * table[-1][-1] / len(left + right))
