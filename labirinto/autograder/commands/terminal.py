"""A judgement in the terminal: first what to mend, then the verdict on each rule."""

from collections.abc import Sequence

from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.judging.slips import Slip, slips
from labirinto.autograder.judging.verdicts import Judgement, Rule, Ruling, untried
from labirinto.autograder.judging.wording import WIDEST_LINE, excerpt, flag_advice
from labirinto.common.console import say
from labirinto.common.errors import place
from labirinto.common.language import _, listing, ngettext, numeral
from labirinto.common.text import Styled

_MOST_ENTRIES = 8  # in each list
_INDENT = " " * 4


def say_judgement(judgement: Judgement, rules: Sequence[Rule]) -> None:
    """Print the progress, the numbered slips and doubts, a line for each rule, and the outcome."""
    if judgement.progress:
        say(Styled(str(judgement.progress)))
        say()
    entries: list[Slip] = []
    for heading, found in (
        (_("To mend, in this order:"), slips(judgement.rules)),
        (_("To check by hand:"), slips(judgement.rules, "unsure")),
    ):
        if found:
            _say_list(heading, found, first=len(entries) + 1)
            entries += found[:_MOST_ENTRIES]
    _say_verdicts(judgement.rules, rules, entries)
    say()
    games = ngettext("{count} game played.", "{count} games played.", judgement.runs)
    played = games.format(count=numeral(judgement.runs))
    say(Styled(judgement.program), ": ", _outcome(judgement), " ", played)


def _say_list(heading: str, found: Sequence[Slip], first: int) -> None:
    say(Styled(heading))
    for number, slip in enumerate(found[:_MOST_ENTRIES], first):
        say()
        say(Styled(f"{number}.".ljust(len(_INDENT))), str(slip.evidence.message))
        _say_details(slip.evidence)
    if (count := len(found) - _MOST_ENTRIES) > 0:
        say()
        say(_("And {count} more; --json lists all.").format(count=count))
    say()


def _say_details(evidence: Evidence) -> None:
    for flag in evidence.flags:
        say(_INDENT, flag_advice(flag))
    for line in evidence.source:
        _say_source(line)
    if evidence.keys:
        say(
            _INDENT,
            _("Type these, with Enter after each:"),
            " ",
            Styled(spell_keys(evidence.keys), "cyan"),
        )
    if evidence.printed.strip():
        say(_INDENT, _("The program printed:"))
        for text in excerpt(evidence.printed):
            say(_INDENT, "  | ", text)
    if evidence.expected:
        say(_INDENT, _("Expected:"), " ", str(evidence.expected))


def _say_source(at: SourceLine) -> None:
    """Print the line as `file:number`, as compilers do, so that an editor can jump to it."""
    say(_INDENT, Styled(place(at.file, at.line)), f": {at.reason}" if at.reason else "")
    say(_INDENT, "  | ", Styled(at.text.strip()[:WIDEST_LINE], "yellow"))


def _say_verdicts(rulings: Sequence[Ruling], rules: Sequence[Rule], entries: list[Slip]) -> None:
    labels = {
        "pass": Styled(_("pass"), "green"),
        "fail": Styled(_("FAIL"), "red"),
        "unsure": Styled(_("unsure"), "yellow"),
    }
    width = max(len(label.text) for label in labels.values()) + 2
    titles = {rule.code: rule.title for rule in rules}
    tried = [ruling for ruling in rulings if not _is_untried(ruling)]
    for ruling in tried:
        label = labels[ruling.verdict]
        numbers = [number for number, slip in enumerate(entries, 1) if ruling.code in slip.codes]
        see = " " + _("(see {numbers})").format(numbers=listing(numbers)) if numbers else ""
        padding = " " * (width - len(label.text))
        say(label, padding, Styled(ruling.code), f": {titles[ruling.code]}{see}")
    if len(tried) < len(rulings):
        say(_("The other rules cannot be tried until the program runs."))


def _is_untried(ruling: Ruling) -> bool:
    return ruling == untried(ruling.code)


def _outcome(judgement: Judgement) -> Styled:
    verdicts = [ruling.verdict for ruling in judgement.rules if not _is_untried(ruling)]
    if count := verdicts.count("fail"):
        message = ngettext("{count} rule is broken.", "{count} rules are broken.", count)
        doubts = verdicts.count("unsure")
        rest = " " + _("Unsure: {count}.").format(count=doubts) if doubts else ""
        return Styled(message.format(count=count) + rest, "red")
    if judgement.is_untested:
        return Styled(_("nothing could be tested."), "yellow")
    if count := verdicts.count("unsure"):
        message = ngettext(
            "no fault was found, but {count} rule is left for you to check.",
            "no fault was found, but {count} rules are left for you to check.",
            count,
        )
        return Styled(message.format(count=count), "yellow")
    return Styled(_("every rule is kept."), "green")


def spell_keys(keys: Sequence[str]) -> str:
    """The lines to type, in fives so that a reader keeps the place. An empty one is Enter."""
    names = [key if key.strip() else "<Enter>" for key in keys]
    return ",   ".join(", ".join(names[first : first + 5]) for first in range(0, len(names), 5))
