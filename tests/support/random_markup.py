"""Seeded pages, tag soup and edits, and a comparable picture of all that a document knows."""

from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting.tokens import tokens

WORDS = ["tide", "ferry", "i < n", "a & b", "naïve", "🌊", "quay,", "harbour."]
_NAMES = (
    "div div div span p p li ul ol a b em table tr td th tbody caption colgroup col section h1 h2 form select option"
    " optgroup dl dt dd svg g math mi template html head body button pre ruby rt my-tag foreignObject frameset noscript"
)
NAMES = _NAMES.split()
SCRAPS = [
    *("<", ">", "</", "/>", "/", '"', "'", "=", " ", "\n", "\r\n", "\r", "\n    ", "\t", "-", "!", "🌊", "\0"),
    *(
        "<!--",
        "-->",
        "<!-- note -->",
        "<!DOCTYPE html>",
        "<![CDATA[",
        "]]>",
        "<?xml ?>",
        "<br>",
        "</br>",
        "<img src=a>",
    ),
    *("<script>", "</script>", "<style>", "</style>", "<title>", "</title>", "<textarea>", "</textarea>", "<input>"),
    *(' class="x"', ' href="', "text", "<!-- html-nesting: ignore -->", "<meta>", "<hr>"),
]


def soup(chance, length, scraps=SCRAPS):
    def piece():
        if chance.random() < 0.45:
            return chance.choice(scraps)
        return chance.choice(["<{}>", "<{}>", "</{}>", "</{}>", "<{} id=a>", "<{}/>", "<{0}>x</{0}>"]).format(
            chance.choice(NAMES)
        )

    return "".join(piece() for _ in range(length))


def valid_page(chance, blocks, indent="  ", newline="\n"):
    """Every closer that a block needs stands on a line of its own."""
    body = [line for _ in range(blocks) for line in _block(chance, 1)]
    lines = [(0, "<!DOCTYPE html>"), (0, "<title>Tides</title>"), (0, "<body>"), *body, (0, "</body>")]
    return "".join(indent * depth + text + newline for depth, text in lines)


def random_edit(chance, text, scraps=SCRAPS):
    """Returns (start, end, new text). Most edits land in or beside a tag."""
    start = chance.randrange(len(text) + 1)
    if chance.random() < 0.6 and (bracket := text.find("<", start)) >= 0:
        start = min(bracket + chance.choice([0, 0, 0, 1, 2, 4]), len(text))
    if chance.random() < 0.3 and (bracket := text.find(">", start)) >= 0:
        return start, bracket + 1, ""
    end = min(start + chance.choice([0, 0, 0, 1, 3, 40]), len(text))
    return start, end, soup(chance, chance.choice([0, 1, 1, 2]), scraps)


def picture(document):
    problems = [
        (problem.code, problem.start, problem.end, problem.message, [(one.start, one.end) for one in problem.related])
        for problem in document.problems()
    ]
    nodes = [
        (node.kind, node.name, node.start, node.open_end, node.close_start, node.end) for node in document.tree.walk()
    ]
    return problems, nodes


def assert_as_if_fresh(document):
    assert picture(document) == picture(Document(document.text, document.name, document.options)), repr(document.text)


def assert_tokens_cover(document):
    position = 0
    for token in tokens(document.tree):
        assert position == token.start < token.end, repr(document.text)
        position = token.end
    assert position == len(document.text), repr(document.text)


def _words(chance):
    return " ".join(chance.choices(WORDS, k=chance.randint(1, 6)))


def _phrase(chance):
    name = chance.choice(["b", "em", "span", "code"])
    return chance.choice([_words(chance), f'{_words(chance)} <{name} title="a > b">{_words(chance)}</{name}>'])


def _block(chance, depth):
    kind = chance.randrange(9 if depth < 5 else 6)
    if kind == 0:
        return [(depth, "<ul>"), *[(depth + 1, f"<li>{_phrase(chance)}") for _ in range(3)], (depth, "</ul>")]
    if kind == 1:
        return [(depth, "<table>"), (depth + 1, f"<tr><td>{_phrase(chance)}<td>2</tr>"), (depth, "</table>")]
    if kind == 2:
        return [(depth, chance.choice(['<script>if (a<b) c("</div>")</script>', "<!-- <div> -->", "<hr>"]))]
    if kind == 3:
        return [(depth, '<svg><title>Wave</title><path d="M0 0"/></svg>')]
    if kind < 6:
        return [(depth, f"<p>{_phrase(chance)}</p>")]
    name = chance.choice(["div", "div", "section"])
    inner = [line for _ in range(chance.randint(1, 4)) for line in _block(chance, depth + 1)]
    return [(depth, f'<{name} class="c{chance.randrange(4)}">'), *inner, (depth, f"</{name}>")]
