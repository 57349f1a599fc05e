import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from milhao.formats.languages import in_one_language
from milhao.formats.markup import html_to_text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<p>Um</p>\n<P>dois\n três<BR/>quatro</P>", "Um\ndois três\nquatro"),
        ("<span style=\"font-family:'A'\">a</span>&nbsp;<o:p></o:p>b", "a b"),
        ("<pre>if (a)\n  b;</pre>fim", "if (a)\n  b;\nfim"),
        ("<ul><li>a<li>b</ul>", "• a\n• b"),
        ('<ol start="3"><li><p>a</p><ul><li>x</li></ul></li><li>b</ol>', "3. a\n• x\n4. b"),
        ('<ol type="I" start="8"><li>a<li>b</ol>', "VIII. a\nIX. b"),
        ('<ol style="list-style-type: lower-alpha"><li>x<li>y</ol>', "a. x\nb. y"),
        ("2<sup>n + 1</sup>, 2<sup>2<sup>n</sup></sup>", "2^(n + 1), 2^(2^n)"),
        ("x<sup>2</sup>y, 10<sup>-3</sup>, 1<sup>&ordm;</sup>", "x^(2)y, 10^-3, 1º"),
        ("101<sub>2</sub>, v<sub>i</sub>, v<sub>i+1</sub>", "101_2, v_i, v_(i+1)"),
        ('2<span style="vertical-align: super">8</span>', "2^8"),
        ("É <del>lenta </del>rápida", "É [riscado: lenta] rápida"),
        ('<span style="text-decoration: line-through;">não</span>', "[riscado: não]"),
        ("<table><tr><th>a<th>b<tr><td><p>1</p><td></table>", "[tabela: a | b; 1 | ]"),
        ("<table><tr><td>Só uma moldura.</td></tr></table>", "Só uma moldura."),
        ('<video src="a.mp4">a.mp4</video>', "[mídia]"),
        (
            '<span class="multilang" lang="en"><span>a</span>b</span>'
            '<span lang="pt" class="multilang">c</span>',
            "c",
        ),
        ('<lang lang="es">a</lang><lang lang="en">b</lang> e <span lang="en">c</span>', "a e c"),
        ('<meta charset="utf-8">a', "a"),
        ("2<sup>3</sup>", "2^3"),
        ("<!-- x --><style>p {}</style>a", "a"),
        ('<img src="a.png" alt="um laço"><img src="b.png">', "[imagem: um laço][imagem]"),
        ("&amp;lt; &#231;&#xE3;o &eacute; &nada;", "&lt; ção é &nada;"),
    ],
)
def test_html_becomes_what_a_browser_shows(source, text):
    assert html_to_text(source).text == text


@pytest.mark.parametrize(
    ("source", "is_lost"),
    [
        *((f"<p>É <{tag}>x</{tag}></p>", True) for tag in ("b", "STRONG", "i", "em", "u", "mark")),
        ('<span style="font-weight:700">x</span>', True),
        ('<span style="font-style: italic">x</span>', True),
        ('<span style="text-decoration: underline;">x</span>', True),
        ('<span style="font-size: 1em; color: rgb(255, 0, 0)">x</span>', True),
        ('<span style="background-color: yellow">x</span>', True),
        ('<font color="red">x</font>', True),
        ('<span style="font-weight: normal; color: #000000; border-color: red">x</span>', False),
        ('<span style="background-color: rgb(255, 255, 255)">x</span>', False),
        ("x<strong><br></strong>", False),
        ("<p>Caixa<B> e &lt;u&gt;x&lt;/u&gt;</p>", False),
        ('<lang lang="pt">x</lang><lang lang="en"><b>y</b></lang>', False),
    ],
)
def test_emphasis_is_lost_only_where_a_reader_would_have_seen_it(source, is_lost):
    assert html_to_text(source).lost_emphasis == is_lost


@pytest.mark.parametrize(
    "code",
    [
        "List<String>",
        "Map<A, B>",
        "Caixa<B>",
        "List<Img>",
        "a < b",
        "a<b e b>c",
        "a&&not",
        "x<y",
    ],
)
def test_code_is_no_markup(code):
    assert html_to_text(f"<p><b>Veja</b> {code}</p>").text == f"Veja {code}"


@given(st.lists(st.text("<>/&;#\"'bpé=", min_size=1), min_size=1).map(" ".join))
def test_escaped_text_comes_back(text):
    assert html_to_text(f"<p>{html.escape(text)}</p>").text == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{mlang en}a{mlang}{mlang es, pt-BR}b{mlang} e c", "b e c"),
        ("{mlang en}a{mlang}{mlang other}b{mlang}", "b"),
        ("{mlang es}a{mlang}{MLANG en}b{mlang}", "a"),
    ],
)
def test_one_language_is_taken_portuguese_first(source, text):
    assert in_one_language(source) == text
