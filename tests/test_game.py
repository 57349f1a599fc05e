"""The rules, against a model that knows only the maze's document."""

import os
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from labirinto import Game, InputError, narrator
from labirinto.common.console import wrapped
from labirinto.files.shipped import locate
from tests.support import BACK, cistern, documents, linked, read, run

WORDS = {"N": "Norte", "S": "Sul", "L": "Leste", "O": "Oeste"}
TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").glob("*.txt"))


class Player(RuleBasedStateMachine):
    @initialize(document=documents())
    def enter(self, document):
        self.document, self.here, self.moves, self.quit = document, document["start"], 0, False
        self.game = Game.begin(read(document))

    @property
    def place(self):
        return self.document["crossroads"][str(self.here)]

    @property
    def outcome(self):
        won = self.here == self.document["exit"]
        return "gave-up" if self.quit else "lost" if "hazard" in self.place else won and "won"

    @property
    def ways(self):
        return [] if self.outcome else [way for way in "NSLO" if way in self.place]

    def type(self, line):
        self.game, self.said = narrator.respond(self.game, line)

    @rule(
        way=st.sampled_from("NSLO"),
        whole=st.booleans(),
        case=st.sampled_from([str.lower, str.upper]),
    )
    def step(self, way, whole, case):
        if way in self.ways:
            self.here, self.moves = self.place[way], self.moves + 1
        self.type(case(WORDS[way] if whole else way))
        offered = ", ".join(f"{WORDS[way]} ({way})" for way in self.ways)
        expected = f"Movimentos válidos: {self.moves}" if self.outcome else f"Caminhos: {offered}"
        assert self.said[-1] == expected

    @rule(junk=st.sampled_from(["", "E", "w", "ajuda", "NN", "north", "s a i r", "1", "\x1b[A"]))
    def talk_nonsense(self, junk):
        self.type(junk)

    @precondition(lambda self: self.ways)
    @rule(data=st.data())
    def go_and_return(self, data):
        way = data.draw(st.sampled_from(self.ways))
        if not (there := self.game.move(way)).outcome:
            self.game, self.moves = there.move(BACK[way]), self.moves + 2

    @precondition(lambda self: self.moves > 12 or self.outcome)
    @rule()
    def give_up(self):
        self.quit = self.quit or not self.outcome
        self.type("sair")

    @invariant()
    def agrees_with_the_model(self):
        assert self.game.position in self.game.maze.graph
        assert (self.game.position, self.game.moves) == (self.here, self.moves)
        assert list(self.game.directions) == self.ways
        assert self.game.outcome == (self.outcome or None)


TestPlayer = Player.TestCase


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda file: file.stem)
def test_whole_game(transcript):
    """After the command on the first line, "> " marks what is typed, and the rest is stdout."""
    command, *lines = transcript.read_text(encoding="utf-8").splitlines()
    typed = [line[2:] for line in lines if line.startswith("> ")]
    result = run(*command.split()[2:], typed="".join(f"{line}\n" for line in typed))
    if os.environ.get("REWRITE_TRANSCRIPTS"):
        lines = []
        for line in result.stdout.splitlines():
            lines += (
                [line, f"> {typed.pop(0)}"] if line.startswith("Caminhos") and typed else [line]
            )
        transcript.write_text("\n".join([command, *lines, ""]), encoding="utf-8")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [line for line in lines if not line.startswith("> ")]


def test_a_game_needs_its_start_and_every_number_but_the_exit():
    assert Game.begin(read(cistern() | {"exit": 9})).directions == ("L",)
    with pytest.raises(InputError, match="start, 9"):
        Game.begin(read(cistern() | {"start": 9}))
    document = cistern()
    document["crossroads"]["4"]["S"] = 77
    with pytest.raises(InputError, match=r"^8: .* 4 leads to 77"):
        Game.begin(read(document))


def test_a_file_comes_before_a_shipped_maze_of_its_name(folder):
    assert locate("Médio") == locate("medium") != Path("medio")
    (folder / "medio").touch()
    assert locate("medio") == Path("medio")


def test_a_hazard_with_no_words_has_the_stock_death():
    game = Game.begin(read(linked("1 L 2", "1 O 3", hazards=[3])))
    assert narrator.respond(game, "o")[1][1:3] == [narrator.STOCK_DEATH, "Derrota!"]


@pytest.mark.parametrize(("start", "outcome"), [(2, "won"), (3, "lost")])
def test_a_game_that_begins_at_an_end_is_over(start, outcome):
    assert Game.begin(read(linked("2 L 3", start=start, hazards=[3]))).outcome == outcome


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("columns", "shown"),
    [(16, "Doze armadilhas\nà sua espera.\n\n  Cuide-se."), (0, None), (80, None)],
)
def test_a_terminal_gets_no_word_cut_in_two(monkeypatch, columns, shown):
    import termios

    text = "Doze armadilhas à sua espera.\n\n  Cuide-se."
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, columns))
    with os.fdopen(screen), os.fdopen(terminal, "w") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        assert wrapped(text) == (shown or text)
