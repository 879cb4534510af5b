import pytest

from od_lsp.text.lines import LineIndex, Position


@pytest.mark.parametrize(("units", "column"), [("utf-8", 11), ("utf-16", 5), ("utf-32", 4)])
def test_only_cr_and_lf_end_a_line(units, column):
    text = "a\r\nb\rc\n\f\u2028€🚀x"
    lines = LineIndex(text)
    assert lines.position(text.index("x"), units) == (3, column)
    assert lines.offset(Position(3, column), units) == text.index("x")


@pytest.mark.parametrize(
    ("position", "offset"), [((0, 9), 2), ((0, 3), 2), ((1, 1), 4), ((7, 0), 5)]
)
def test_a_position_out_of_range_is_clamped(position, offset):
    assert LineIndex("ab\r\n🚀").offset(Position(*position), "utf-16") == offset
