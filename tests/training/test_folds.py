import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.errors import UsageError
from regsift.training.folds import grouped_folds, random_folds, splits


def test_random_folds_share_each_class_evenly():
    labels = np.arange(100) < 20
    folds = random_folds(labels.tolist(), 10, seed=1)
    assert [(len(test), labels[test].sum()) for _, test in splits(folds)] == [(10, 2)] * 10
    assert (folds == random_folds(labels.tolist(), 10, seed=1)).all()
    assert (folds != random_folds(labels.tolist(), 10, seed=2)).any()


@given(st.lists(st.integers(0, 15)).filter(lambda houses: len(set(houses)) > 1), st.integers(2, 10))
def test_no_group_is_on_both_sides_of_a_split(houses, count):
    pairs = list(splits(grouped_folds(houses, count, seed=0)))
    assert len(pairs) == min(count, len(set(houses)))
    assert sorted(index for _, test in pairs for index in test) == list(range(len(houses)))
    for train, test in pairs:
        assert not {houses[index] for index in train} & {houses[index] for index in test}


def test_folds_that_cannot_be_made_are_refused():
    with pytest.raises(UsageError, match="two groups"):
        grouped_folds(["alder"] * 5, 3, seed=0)
    with pytest.raises(UsageError, match="fewer folds"):
        random_folds([0, 1], 3, seed=0)
