"""Small Jinja templates, judged by rendering them with Jinja under every truth assignment."""

import itertools
import random
import re

import jinja2
import pytest

from html_nesting_ls.document.document import Document

NAMES = ("div", "div", "section", "span")
# Each condition with other ways to write it, and ways to write its opposite.
CONDITIONS = (
    (("a", "(a)", "not not a"), ("not a", "not (a)")),
    (("b",), ("not b",)),
    (("c == 1", "c==1", "not c != 1"), ("c != 1", "not c == 1")),
    (("a and b", "b and a"), ("not (a and b)", "not a or not b")),
    (("b or c == 1",), ("not b and c != 1",)),
)
ASSIGNMENTS = [
    {"a": a, "b": b, "c": c, "items": range(count)}
    for a, b, c, count in itertools.product((0, 1), (0, 1), (0, 1), range(4))
]
JINJA = jinja2.Environment(extensions=["jinja2.ext.loopcontrols"])


def well_nested(chance, depth=3, in_loop=False):
    """A template made of the forms that we promise to follow."""
    if depth == 0:
        return "x"

    def inner(loop=in_loop):
        return "".join(well_nested(chance, depth - 1, loop) for _ in range(chance.choice((1, 1, 2))))

    def when(holds, body):
        if chance.random() < 0.25:
            return f"{{% if {chance.choice(ways[holds])} %}}x{{% else %}}{body}{{% endif %}}"
        return f"{{% if {chance.choice(ways[not holds])} %}}{body}{{% endif %}}"

    def either(first, second):
        if chance.random() < 0.5:
            return when(True, first) + when(False, second)
        return f"{{% if {chance.choice(ways[0])} %}}{first}{{% else %}}{second}{{% endif %}}"

    def loop(body):
        return f"{{% for item in items %}}{body}{{% endfor %}}"

    ways = chance.choice(CONDITIONS)
    name, other = chance.choice(NAMES), chance.choice(NAMES)
    opener, closer = f"<{name}>", f"</{name}>"
    forms = (
        lambda: opener + inner() + closer,
        lambda: opener + inner() + closer,
        lambda: either(inner(), inner()),
        lambda: loop(inner(True)),
        lambda: either(opener, opener) + inner() + closer,
        lambda: opener + inner() + either(closer, closer),
        lambda: f"{{% if a %}}{opener}{{% elif b %}}{opener}{{% else %}}{opener}{{% endif %}}{inner()}{closer}",
        lambda: when(True, opener) + inner() + when(True, closer),
        lambda: when(False, f"{opener}<{other}>") + inner() + when(False, f"</{other}>{closer}"),
        lambda: either(opener, f"<{other}>") + inner() + either(closer, f"</{other}>"),
        lambda: opener + inner() + when(True, f"{closer}{opener}") + inner() + closer,
        lambda: opener + either(f"{closer}<{other}>", "x") + inner() + either(f"</{other}>", closer),
        lambda: loop(
            f"{{% if loop.first %}}{opener}{{% endif %}}{inner(True)}{{% if loop.last %}}{closer}{{% endif %}}"
        ),
        lambda: opener + loop(f"{inner(True)}{{% if loop.index is even %}}{closer}{opener}{{% endif %}}") + closer,
        lambda: loop(f"{{% if loop.first %}}{opener}{{% endif %}}x") + f"{{% if items %}}{closer}{{% endif %}}",
        lambda: loop(f"{opener}{{% if item == 1 %}}{closer}{{% continue %}}{{% endif %}}{inner(True)}{closer}"),
        lambda: f"{{% set text %}}{inner(False)}{{% endset %}}{{{{ text }}}}",
    )
    return chance.choice(forms)()


def damaged(chance, template):
    """With one tag dropped, doubled or moved."""
    parts = re.findall(r"<.*?>|\{% continue %\}\{% endif %\}|\{%.*?%\}|\{\{.*?\}\}|x", template)
    tags = [index for index, part in enumerate(parts) if part[0] == "<"]
    if tags:
        index = chance.choice(tags)
        tag = parts.pop(index) if chance.random() < 0.8 else parts[index]
        if chance.random() < 0.5:
            parts.insert(max(index + chance.randint(-3, 3), 0), tag)
    return "".join(parts)


def renderings(template):
    """Each tag is printed with its offset in the template."""
    compiled = JINJA.from_string(re.sub(">", lambda found: f" {found.start()}>", template))
    return [compiled.render(values) for values in ASSIGNMENTS]


def has_dead_tags(template):
    return len(set(re.findall(r"\d+", "".join(renderings(template))))) < template.count(">")


def is_always_well_nested(template):
    return all(map(is_well_nested, renderings(template)))


def is_well_nested(html):
    stack = []
    for slash, name in re.findall(r"<(/?)(\w+)", html):
        if not slash:
            stack.append(name)
        elif not stack or stack.pop() != name:
            return False
    return not stack


def is_reported(template):
    return bool(Document(template, "page.jinja").problems())


@pytest.mark.parametrize("seed", range(4))
def test_the_promised_forms_are_silent(seed):
    chance = random.Random(seed)
    for _ in range(80):
        template = well_nested(chance, chance.randint(1, 3))
        assert is_always_well_nested(template), template
        assert not is_reported(template), template


@pytest.mark.parametrize("seed", range(4))
def test_what_is_reported_is_wrong_in_some_rendering(seed):
    chance = random.Random(seed)
    wrong = reported = 0
    for _ in range(100):
        template = damaged(chance, well_nested(chance, chance.randint(1, 3)))
        if not is_always_well_nested(template):
            wrong += 1
            reported += is_reported(template)
        # A capture has to be well nested by itself, and a branch that is never printed is checked all the same.
        elif is_reported(template):
            assert "{% set" in template or has_dead_tags(template), template
    assert reported > 0.8 * wrong
