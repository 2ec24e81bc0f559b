import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from udq.index.packing import Packed, pack_numbers, pack_strings
from udq.table.column import Column

EDGES = [sign * (2**bits + step) for sign in (1, -1) for bits in (7, 8, 15, 16, 31, 32) for step in (-1, 0, 1)]


def picks(data, size):
    start, stop = sorted(data.draw(st.integers(0, size)) for _ in range(2))
    rows = data.draw(st.lists(st.integers(0, size - 1)))
    return slice(start, stop), np.array(rows, np.int64), np.arange(size)


@given(st.sampled_from([0, 3, -3, 300, 70_000]), st.dictionaries(st.integers(0, 99), st.sampled_from(EDGES)), st.data())
def test_any_rows_of_numbers_come_back(usual, others, data):
    numbers = np.array([others.get(row, usual) for row in range(100)])
    packed = Packed(dict(pack_numbers(numbers)).get)
    for rows in picks(data, 100):
        assert packed.numbers(rows).tolist() == numbers[rows].tolist()


@given(st.lists(st.text().map(lambda text: text.replace("\n", "")), min_size=1), st.integers(0, 600), st.data())
def test_any_rows_of_strings_come_back(strings, more, data):
    column = Column.of([*strings, *map(str, range(more))])
    packed = Packed(dict(pack_strings(column)).get)
    for rows in picks(data, len(column)):
        assert packed.strings(rows).to_list() == column[rows].to_list()


def test_a_few_large_numbers_do_not_widen_the_rest():
    assert sum(array.nbytes for _, array in pack_numbers(np.array([5] * 1000 + [10**6]))) == 1009
