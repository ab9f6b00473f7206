"""The diff that `--diff` prints."""

import difflib
import random
import re

import pytest

from tensoropt.debug.line_diff import unified_diff


def patched(old, diff):
    result, position = [], 0
    for line in diff[1:]:
        if header := re.match(r"@@ -(\d+)(,0)?", line):
            start = int(header[1]) - (not header[2])
            result += old[position:start]
            position = start
            continue
        if line[0] != "+":
            assert old[position] == line[1:]
            position += 1
        if line[0] != "-":
            result.append(line[1:])
    return result + old[position:]


@pytest.mark.parametrize("seed", range(40))
def test_the_diff_turns_the_old_text_into_the_new(seed):
    rng = random.Random(seed)
    variety = rng.choice([2, 10, 1000])
    old = [f"{rng.randrange(variety)}\n" for _ in range(rng.choice([0, 5, 400]))]
    new = list(old)
    for _ in range(rng.choice([1, 8, 200])):
        start = rng.randint(0, len(new))
        new[start : start + rng.randrange(4)] = [f"{rng.randrange(variety)}\n" for _ in range(rng.randrange(4))]
    assert patched(old, list(unified_diff(old, new, "a", "b"))) == new


def test_the_format_is_the_usual_one():
    old = [f"{number}\n" for number in range(30)]
    for new in (old, [], old[1:], [*old[:9], "x\n", *old[10:25], "y\n", *old[25:]]):
        assert "".join(unified_diff(old, new, "a", "b")) == "".join(difflib.unified_diff(old, new, "a", "b"))


class CountedLine(str):
    uses = 0

    def __hash__(self):
        CountedLine.uses += 1
        return super().__hash__()

    def __eq__(self, other):
        CountedLine.uses += 1
        return super().__eq__(other)


def test_repeated_lines_take_linear_work_and_give_a_short_diff():
    def work(count):
        old, new = ([CountedLine(f"{it}\n") for it in text * count] for text in ("abcab", "abcb"))
        CountedLine.uses = 0
        assert sum(line[0] in "+-" for line in list(unified_diff(old, new, "a", "b"))[1:]) == count
        return CountedLine.uses

    assert work(2000) < 12 * work(200)
