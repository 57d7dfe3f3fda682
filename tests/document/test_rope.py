import random
import re

import pytest

from html_nesting_ls.document.rope import Rope

WIDTHS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def position_in(text, offset, unit):
    starts = [0] + [match.end() for match in re.finditer(r"\r\n?|\n", text) if match.end() <= offset]
    codec, width = WIDTHS[unit]
    return len(starts) - 1, len(text[starts[-1] : offset].encode(codec)) // width


@pytest.mark.parametrize("seed", range(6))
def test_text_and_positions_are_right_after_any_edits(seed):
    chance = random.Random(seed)
    alphabet = [*"aé€🌊\u2028\x0b", *(["\r", "\n", "\r\n"] if seed % 3 else [])]
    text = "".join(chance.choices(alphabet, k=30_000))
    rope = Rope(text)
    for _ in range(25):
        start = min(chance.choice([chance.randrange(len(text) + 1), 8192 + chance.randint(-2, 2)]), len(text))
        end = min(start + chance.choice([0, 1, 9000]), len(text))
        new = "".join(chance.choices(alphabet, k=chance.choice([0, 1, 2, 9000])))
        rope.replace(start, end, new)
        text = text[:start] + new + text[end:]
        offset, unit = chance.choice([start, chance.randrange(len(text) + 1)]), chance.choice(list(WIDTHS))
        offset -= text[offset - 1 : offset + 1] == "\r\n"
        assert rope.slice(offset - 9000, offset + 5) == text[max(offset - 9000, 0) : offset + 5]
        assert rope.position(offset, unit) == position_in(text, offset, unit)
        assert rope.offset(*position_in(text, offset, unit), unit) == offset
    assert rope.slice(0, rope.length) == text


def test_positions_outside_the_text_or_inside_a_character_are_clamped():
    rope = Rope("a🌊b\r\ncd")
    assert [rope.offset(*position, "utf-16") for position in [(0, 2), (0, 99), (1, 99), (7, 0), (-1, 0)]] == [
        1,
        3,
        7,
        7,
        0,
    ]
    assert rope.position(99, "utf-8") == (1, 2)
