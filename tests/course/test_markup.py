import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taco_lib.core.errors import InputError
from taco_lib.lessons.markup import marked_up, unmarked
from tests.course.samples import QUESTION, lesson

PIECES = [
    *"*_`$[]()<>{}\\^&\"' \n!:#",
    *("**", "$$", "a", "x^2", "https://example.org", "javascript:alert(1)", "data:text/html,x", "&lt;", "&#106;"),
    *("<script>", "<img src=x onerror=alert(1)>", r"\href{javascript:x}{y}", r"\text{<b>}", r"\frac", r"\sigma"),
    *(r"\style{color:red}{x}", r"\color{red}", r"\class{a}{b}", r"\includegraphics{x}", "[a](", "![a]("),
]


def elements(nodes):
    for node in nodes:
        if not isinstance(node, str):
            yield node[:2]
            yield from elements(node[2])


def assert_harmless(nodes):
    for tag, attributes in elements(nodes):
        assert tag in ("em", "strong", "code", "a") or (re.fullmatch("m[a-z]+", tag) and tag != "mglyph")
        if tag == "a":
            assert list(attributes) == ["href"] and re.match("(?i)https?://|mailto:", attributes["href"])
        else:
            assert not any(re.match("on|href|src|style|class|id", name) for name in attributes)


def test_emphasis_code_and_links():
    assert marked_up("*a* **b** `*c*` [d](https://example.org/?e=1&f)") == [
        *(["em", {}, ["a"]], " ", ["strong", {}, ["b"]], " ", ["code", {}, ["*c*"]], " "),
        ["a", {"href": "https://example.org/?e=1&f"}, ["d"]],
    ]


def test_a_formula_is_mathml_and_its_marks_are_no_emphasis():
    nodes = marked_up(r"So $\sigma_i * \mu_j * 2$.")
    assert [tag for tag, _ in elements(nodes)].count("msub") == 2 and "σ" in str(nodes)
    assert all(f"['{each}']" in str(marked_up(r"$\arg\max 50% x$")) for each in ("arg", "max", "%", "x"))
    assert unmarked(nodes) == r"So \sigma_i * \mu_j * 2."


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5, or $10.",
        "snake_case_name and 2 * 3 * 4",
        "<b>bold</b> <script>alert(1)</script> &amp;",
        "<https://example.org> and https://example.org",
        "[a](javascript:alert(1))",
        "# One\n- two",
    ],
)
def test_what_is_no_markup_stays_as_typed(text):
    assert marked_up(text) == [text]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a](example.org)", "must start with https://"),
        ("[a](//example.org)", "must start with https://"),
        (r"$\sigmaa$", "cannot be typeset"),
        (r"$\frac{1}$", "cannot be typeset"),
        (r"$\frac{1}{2$", "cannot be typeset"),
        *((f"${lost}$", "lost a backslash") for lost in ("\beta", "\frac{1}{2}", "2\times 3", "\rho", "\nu_i")),
        ("$x^$", "cannot be typeset"),
        (r"$\def\a{\a\a}\a$", "cannot be typeset"),
    ],
)
def test_a_mistake_is_refused_with_its_stage(text, message):
    with pytest.raises(InputError, match=f"Stage 2: .*{message}"):
        lesson({}, {"question": QUESTION | {"explanation": text}}, markup=True)


@pytest.mark.parametrize("text", [*(f"${piece}$" for piece in PIECES[-12:]), "![a](https://example.org/a.png)"])
def test_no_formula_or_image_brings_an_address_or_a_style(text):
    try:
        assert_harmless(marked_up(text))
    except InputError as error:
        assert "cannot be typeset" in str(error)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from(["{}", "${}$", "[a]({})"]))
def test_any_words_are_harmless_or_refused(words, frame):
    try:
        nodes = marked_up(frame.format(words))
    except InputError:
        return
    assert_harmless(nodes)


def test_words_are_as_typed_unless_the_lesson_asks():
    text = r"*a* $\nosuch$"
    assert lesson({"text": text}, version=1).words(text) == lesson({"text": text}).words(text) == [text]
