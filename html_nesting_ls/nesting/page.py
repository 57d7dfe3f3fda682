"""The frame of a page: the doctype, and `html`, `head` and `body`, whose tags may all be left out."""

from typing import Final

from html_nesting_ls.nesting import context as c
from html_nesting_ls.nesting import elements
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.conflicts import closes_without_slash, end_open
from html_nesting_ls.nesting.lookahead import FAR
from html_nesting_ls.nesting.pieces import BLOCK, GROUP
from html_nesting_ls.nesting.state import DEEPEST_SEARCH, State
from html_nesting_ls.nesting.vocabulary import Vocabulary
from html_nesting_ls.syntax.patterns import Pattern

FRAME_NAMES: Final = frozenset(("html", "head", "body"))

_QUIRKY_DOCTYPE: Final = Pattern(
    r"""(?is)<!doctype\s*+(?:(?!html[\s>])|html\s+public\s*["'](?:html["']|[-+]//?+(?!w3c//)"""
    r"""|-//w3c//dtd\s(?:w3\s|html\s(?:3|exp|4\.0\s[ft]|4\.01\s[ft][^"']*["']\s*>))))"""
)


def root_context(vocabulary: Vocabulary) -> int:
    return (c.AT_ROOT if vocabulary.implies_page else c.AT_UNKNOWN) | c.ROOT_ON_TOP | c.QUIRKS


def see_doctype(state: State) -> None:
    stack = state.stack
    context = stack.top.context
    stack.depend(0, c.BODY_OPEN | c.STRAYED)
    if context & c.BODY_OPEN and not context & c.STRAYED:
        state.report(state.fault(f.MISPLACED, f.REPEATED))
        state.stray_into()
    elif context & c.ROOT_ON_TOP and not context & (c.DOCTYPE_SEEN | c.BODY_SEEN):
        doctype = state.token.slice(state.token.start, state.token.end)
        if doctype.lower() == "<!doctype html>" or not _QUIRKY_DOCTYPE.re.match(doctype):
            context &= ~c.QUIRKS
        stack.change_context(stack.depth, context | c.DOCTYPE_SEEN, state.at)


def place_outside_body(state: State) -> None:
    """For a tag or text at the root or straight in `html`."""
    stack, name = state.stack, state.subject.name
    stack.consult(0)
    if stack.top.context & c.BODY_SEEN:
        if name != "noframes":
            state.report_misplaced(f.AFTER_BODY)
            state.stray_into(state.vocabulary.named("body"))
        return
    if stack.top.context & c.AT_ROOT:
        if name == "html":
            return
        state.imply("html")
    if name == "html":
        _repeated(state)
    elif name == "head" or name in elements.METADATA:
        if not stack.top.context & c.HEAD_SEEN:
            _see(state, c.HEAD_SEEN)
            if name != "head":
                state.imply("head")
        elif name == "noscript":
            _start_body(state)
        else:
            state.report_misplaced(f.REPEATED if name == "head" else f.AFTER_HEAD)
            state.stray_into()
    else:
        _start_body(state)


def place_in_head(state: State) -> bool:
    """For what does not belong in `head`. False if the subject turns out to be a closer."""
    stack, name = state.stack, state.subject.name
    top = stack.top
    if name == "head" and closes_without_slash(state, stack.depth):
        return False
    if name not in ("body", "frameset") and (top.open_end > top.start or top.kind == BLOCK):
        stack.consult(stack.depth)
        lookahead = state.look_ahead(state.token.start, FAR)
        following = state.next_closer(lookahead, True).name
        if name in FRAME_NAMES or following in ("head", "noscript") or (following == "body" and lookahead.found_opener):
            if not state.is_at_placeholder():
                state.report_misplaced(f.IN_HEAD, stack.depth if top.kind != BLOCK else -1)
                state.stray_into()
            return True
    while stack.top.context & c.AT_HEAD and stack.top.kind != BLOCK:
        state.end_top()
    return end_open(state, c.AT_HEAD)


def leave_strayed(state: State) -> None:
    """`<body>` ends the misplaced content before it."""
    stack = state.stack
    if stack.top.kind == GROUP and stack.frames[stack.depth - 1].context & (c.AT_HEAD | c.AT_HTML):
        stack.consult(stack.depth - 1)
        if not stack.top.context & c.BODY_SEEN:
            state.end_top()


def place_frame_again(state: State) -> bool:
    """For `html`, `head` or `body` amid other content. False if the subject turns out to be a closer."""
    stack = state.stack
    stack.depend(0, c.BODY_OPEN | c.STRAYED)
    if not stack.top.context & c.BODY_OPEN or stack.top.context & c.STRAYED or state.vocabulary.dialect.builds_dom:
        return True
    stack.consult(0)
    for depth in range(stack.depth, max(stack.depth - DEEPEST_SEARCH, 0), -1):
        if stack.frames[depth].tag is state.subject and closes_without_slash(state, depth):
            finish_frame(state)
            return False
    _repeated(state)
    return True


def imply_for_closer(state: State) -> None:
    """`</head>`, `</body>` and `</html>` are right even where nothing opened them."""
    stack, name = state.stack, state.subject.name
    stack.consult(0)
    if stack.top.context & c.BODY_SEEN:
        return
    if stack.top.context & c.AT_ROOT:
        state.imply("html")
    if name != "head":
        _imply_rest(state)
    elif stack.top.context & c.AT_HTML and not stack.top.context & c.HEAD_SEEN:
        _see(state, c.HEAD_SEEN)
        state.imply("head")


def starts_here(state: State) -> bool:
    """Whether `html` or `body` is opened in this file, which is then no second half of a page."""
    frames = state.stack.frames[1 : min(state.stack.depth, 2) + 1]
    return any(frame.tag.name in FRAME_NAMES and frame.open_end > frame.start for frame in frames)


def may_be_in_body(state: State) -> bool:
    """A fragment that starts with `<script>` implies a head, but may well be included anywhere."""
    state.stack.consult(0)
    is_written = any(frame.open_end > frame.start for frame in state.stack.frames[1:3])
    return state.vocabulary.implies_page and not (is_written or state.stack.top.context & c.DOCTYPE_SEEN)


def finish_frame(state: State) -> None:
    """After `</html>`, the page is complete."""
    if state.stack.top.context & c.AT_ROOT:
        _see(state, c.HEAD_SEEN | c.BODY_SEEN)


def imply_at_end(state: State) -> None:
    if state.stack.top.context & c.AT_ROOT and not state.stack.top.context & c.BODY_SEEN:
        state.imply("html")
    if state.stack.top.context & c.AT_HTML:
        _imply_rest(state)


def _imply_rest(state: State) -> None:
    stack = state.stack
    if stack.top.tag.name == "head":
        state.end_top()
    if stack.top.context & c.AT_HTML and not stack.top.context & c.BODY_SEEN:
        _start_body(state, True)


def _start_body(state: State, implied: bool = False) -> None:
    stack = state.stack
    if not stack.top.context & c.HEAD_SEEN:
        state.imply("head")
        state.end_top()
    _see(state, c.HEAD_SEEN | c.BODY_SEEN)
    if implied or state.subject.name not in ("body", "frameset"):
        body = state.imply("body")
        if not body.context & c.DOCTYPE_SEEN and stack.frames[1].open_end == stack.frames[1].start:
            # A fragment: its ancestors are elsewhere.
            body.context = (body.context & ~c.AT_ANYTHING) | c.AT_UNKNOWN


def _see(state: State, bits: int) -> None:
    state.stack.change_context(state.stack.depth, state.stack.top.context | bits, state.at)


def _repeated(state: State) -> None:
    state.report_misplaced(f.REPEATED)
    state.stray_into()
