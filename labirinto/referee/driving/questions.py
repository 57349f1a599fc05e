"""Getting past a screen that asks for something other than a direction."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from labirinto.autograder.judging import prompts
from labirinto.autograder.runner.transcript import Transcript, buttons
from labirinto.common.text import fold
from labirinto.referee.driving import counts, screen_text
from labirinto.referee.driving.keypad import GO_BACK
from labirinto.referee.driving.mentions import labelled_keys, named_ways

Lines = tuple[str, ...]

_NONSENSE = "k"
_SPELLS_YES = re.compile(r"\b(sim|yes|s\W+im|y ?/ ?n)\b")
# "(S/N)" may as well offer south and north.
_ASKS_THE_WAY = re.compile(
    r"onde|qual|dire[cç]|caminho|rumo|saida|opc|porta(s|$)|passage|escolh|(para|pra|ao) \W*s\b"
    r"|/[loew]\b|\b[loew]/"
)
_TO_GO_ON = re.compile(r"continuar|seguir|mesmo|realmente")


class Answer(NamedTuple):
    """A line that gets past a question. If it is a guess, another might have led elsewhere."""

    line: str
    guessed: Lines = ()  # the end of the question, if the answer is a guess


class Questions:
    """Finds an answer to each question by trying some, once, and remembers it."""

    def __init__(
        self, play: Callable[[Lines], Transcript], first_screen: str, keys: Collection[str]
    ) -> None:
        self._play, self._keys = play, list(keys)
        # Whether a numbered menu that names no direction must be about something else.
        self._knows_its_menus = bool(labelled_keys(first_screen)) or "1" not in keys
        self._usual_prompt = screen_text.worded_lines(first_screen)[-1:]
        self._answers: dict[Lines, Answer | None] = {(): None}

    @property
    def has_guessed(self) -> bool:
        return any(answer and answer.guessed for answer in self._answers.values())

    def answer(self, game: Transcript, read: int) -> Answer | None:
        """What to type once the game has read so many lines. None if it wants a direction."""
        screen = game.outputs[read]
        prompt = _prompt(screen)
        if prompt not in self._answers:
            is_question = self._is_question(game.keys[:read], screen)
            self._answers[prompt] = self._best_answer(game, read) if is_question else None
        return self._answers[prompt]

    def _is_question(self, typed: Lines, screen: str) -> bool:
        """Whether it asks yes or no, or answers each direction as it answers nonsense."""
        prompt = _prompt(screen)
        if self._knows_its_menus and _is_another_menu(screen):
            return True
        if prompt[-1:] == self._usual_prompt and named_ways(screen, {}):
            return False
        if _asks_yes_or_no(screen):
            return True
        if named_ways(screen_text.last_lines(screen), {}):
            return False
        refusal = self._play((*typed, _NONSENSE)).outputs[-1]
        replies = ((key, self._play((*typed, key)).outputs[-1]) for key in self._keys)
        return all(is_same_reply(key, reply, _NONSENSE, refusal) for key, reply in replies)

    def _best_answer(self, game: Transcript, read: int) -> Answer | None:
        """One that walks on, with the least effect on the game; after an ending, one that stops."""
        typed, screen = game.keys[:read], game.outputs[read]
        asked = screen_text.last_lines(screen, 4)
        wants_yes = prompts.asks_to_confirm(asked) or bool(_TO_GO_ON.search(fold(asked)))
        is_over = counts.sounds_final(screen) and not wants_yes
        ranks = {}
        for line in _likely_answers(screen, wants_yes=wants_yes):
            after = self._play((*typed, line))
            ends = after.ending != "waiting"
            if after.ending == "finished" or not (ends or self._refuses(after)):
                ranks[line] = not ends and self._cancels(after), ends != is_over and not wants_yes
                if not any(ranks[line]):
                    break
        if not ranks:
            return None
        line = min(ranks, key=ranks.__getitem__)
        is_confirmation = any(cancels for cancels, _ends in ranks.values()) and not ranks[line][0]
        is_plain = wants_yes or is_confirmation or prompts.asks_for_name(asked)
        is_last = is_over and not ranks[line][1]
        return Answer(line, () if is_plain or is_last else _prompt(screen))

    def _refuses(self, game: Transcript) -> bool:
        """Whether the last line was turned down, or the question was put again."""
        *_earlier, question, reply = game.outputs
        if not reply.strip() or _prompt(reply) == _prompt(question):
            return True
        if named_ways(reply, {}) - {"S", "N"}:
            return False
        is_put_again = _prompt(reply)[-1:] == _prompt(question)[-1:]
        is_usual = _prompt(reply)[-1:] == self._usual_prompt
        return not is_usual and (is_put_again or screen_text.sounds_refused(reply))

    def _cancels(self, game: Transcript) -> bool:
        """Whether the answer undid the move: the same key then brings the same question."""
        *_earlier, before, question, reply = game.outputs
        if not named_ways(reply, {}) <= named_ways(before, {}):
            return False
        return _prompt(self._play((*game.keys, game.keys[-2])).outputs[-1]) == _prompt(question)


def is_same_reply(line: str, reply: str, other_line: str, other_reply: str) -> bool:
    """Whether two replies differ only in repeating what was typed."""
    typed = [fold(each).rpartition(" ")[2] for each in (line, other_line)]
    echoes = "|".join(re.escape(word[:length]) for word in typed for length in (None, 1))
    first, second = (
        re.sub(rf"(?i)\b({echoes})\b", "", "\n".join(screen_text.lines(text)))
        for text in (reply, other_reply)
    )
    return first == second


def _likely_answers(screen: str, *, wants_yes: bool) -> list[str]:
    asked = screen_text.last_lines(screen, 4)
    yes = [prompts.yes_key(asked), "s", "sim"]
    no = [prompts.no_key(asked), "n", "não"]
    yes_or_no = (yes if wants_yes else no + yes) if prompts.asks_yes_or_no(asked) else []
    # The last option of a menu is the likeliest to leave things as they are.
    options = [*prompts.options(asked), *buttons(screen)][:: 1 if wants_yes else -1]
    return list(dict.fromkeys([*yes_or_no, *options, prompts.NAME, "1"]))


def _is_another_menu(text: str) -> bool:
    menu = screen_text.last_lines(text, 6)
    is_menu = {"1", "2"} <= set(prompts.options(menu))
    return is_menu and not (labelled_keys(text) or GO_BACK.search(menu))


def _asks_yes_or_no(screen: str) -> bool:
    asked = fold(screen_text.last_lines(screen))
    last = fold(screen_text.last_lines(screen, 1))
    if _SPELLS_YES.search(last) or (
        prompts.asks_to_confirm(asked) and prompts.asks_yes_or_no(asked)
    ):
        return True
    return "?" in last and prompts.asks_yes_or_no(last) and not _ASKS_THE_WAY.search(last)


def _prompt(screen: str) -> Lines:
    return screen_text.worded_lines(screen)[-2:]
