"""Programs in many styles: the correct pass, the faulty fail, and the rest are unsure."""

import pytest

from labirinto.referee.judgement import judge_play
from tests.referee.faults import FAULTY, give_up
from tests.referee.helpers import (
    evidence,
    generated,
    not_passed,
    recovers,
    starting_beside_a_hazard,
    verdicts,
)
from tests.referee.simulated import NAMES, Simulated, Stop
from tests.referee.styles import CORRECT, NUMBER, each
from tests.support import cistern, read

DOCUMENT = generated(seed=1)
MAZE = read(DOCUMENT, ".json")
GAMES = 1500  # a smaller budget, for the programs that use it all up


def judged(maze=None, **choices):
    hints = {hint: choices.pop(hint) for hint in ("given", "typed", "words") if hint in choices}
    program = Simulated(DOCUMENT, **choices)
    given = hints.get("given"), hints.get("typed", ()), hints.get("words")
    return judge_play(program, maze, 20, *given, trace=program.trace)


@pytest.mark.parametrize("style", CORRECT)
def test_a_correct_program_passes_and_its_maze_is_recovered(style):
    judgement = judged(**CORRECT[style])
    assert not_passed(judgement) == []
    assert recovers(judgement, MAZE)
    assert judgement.crossroads == len(DOCUMENT["crossroads"])


LIVES = [name for name in CORRECT if "lives" in name or name == "hearts"]


@pytest.mark.parametrize("style", [*LIVES, "pause after a move"])
def test_a_style_is_understood_where_a_hazard_is_beside_the_start(style):
    document = starting_beside_a_hazard(generated(3))
    program = Simulated(document, **CORRECT[style])
    assert not_passed(judge_play(program, read(document), 20, trace=program.trace)) == []


@pytest.mark.parametrize("keeps_count", [False, True])
def test_a_first_key_that_also_means_yes_does_not_spoil_the_second_game(keeps_count):
    """The shortest game is S, N, L. After "Play again?", those keys are a game of one move."""
    rooms = {1: {"S": 2, "L": 3}, 2: {"N": 1, "O": 4}, 3: {"O": 1, "hazard": True}}
    rooms |= {4: {"L": 2, "S": 5}, 5: {"N": 4}}
    again = "Quer jogar mais 1 vez? (S/N)"  # so the count 1 cannot be told from the question's
    document = DOCUMENT | {"start": 1, "exit": 5, "crossroads": rooms}
    judgement = judge_play(Simulated(document, again=again, keeps_count=keeps_count), None, 0)
    assert [r.code for r in not_passed(judgement)] == ["counts-moves"] * keeps_count
    if keeps_count:
        assert "Movimentos: 6" in evidence(judgement, "counts-moves")[0].printed


def test_a_confirmation_is_accepted_where_the_first_two_places_look_alike():
    rooms = {1: {"N": 2, "S": 6}, 2: {"N": 3, "S": 1}, 3: {"S": 2, "L": 4}}
    rooms |= {4: {"O": 3, "N": 5}, 5: {"S": 4}, 6: {"N": 1, "hazard": True}}
    document = DOCUMENT | {"start": 1, "exit": 5, "crossroads": rooms}
    judgement = judge_play(Simulated(document, **CORRECT["confirmation in other words"]), None, 0)
    assert (not_passed(judgement), judgement.crossroads) == ([], 6)


ASKING = [name for name, style in CORRECT.items() if style.keys() & {"on_turn", "again", "pauses"}]


@pytest.mark.parametrize("reads", ["switch", "one line"])
@pytest.mark.parametrize("style", ASKING[::2])
def test_questions_are_told_from_crossroads_however_the_program_reads(style, reads):
    judgement = judged(**CORRECT[style], reads=reads)
    assert (not_passed(judgement), recovers(judgement, MAZE)) == ([], True)


def faults():
    """Each alone, and with its maze too unless it only concerns the text or the count."""
    for fault, (choices, must, _may) in FAULTY.items():
        yield pytest.param(fault, None, id=fault)
        if "counts-moves" not in must and "offers" not in choices:
            yield pytest.param(fault, MAZE, id=f"{fault}, with its maze")


@pytest.mark.parametrize(("fault", "maze"), list(faults()))
def test_a_fault_fails_its_rules_and_no_others(fault, maze):
    choices, must, may = FAULTY[fault]
    judgement = judged(maze, **choices)
    assert must <= verdicts(judgement, "fail") <= must | may
    # Typing a proof's keys shows what it quotes.
    for proof in (proof for ruling in judgement.rules for proof in ruling.evidence):
        game = Simulated(DOCUMENT, **choices)(proof.keys)
        assert proof.printed.strip() in f"{game.outputs[-1]}\n{game.error}"


@pytest.mark.parametrize(
    ("fault", "told", "kind"),
    [
        ("a letter ends the game", '"K" ends the game', "ends"),
        ("a word crashes", '"kkk" crashes the program', "ends"),
        ("a letter floods", '"K" makes the program hang', "ends"),
        ("an empty line goes to the start", "an empty line moves the player", "accepted"),
        ("three errors end the game", "a run of invalid lines ends the game", "ends"),
    ],
)
def test_an_invalid_line_is_named_with_what_it_does(fault, told, kind):
    found = evidence(judged(**FAULTY[fault][0]), "survives-invalid")[0]
    assert str(found.message).endswith(f", {told}.")
    assert found.symptom.kind == kind


def test_walls_that_all_break_alike_are_one_slip():
    assert len(evidence(judged(**FAULTY["a wall crashes"][0]), "survives-invalid")) == 1


def test_a_few_walls_that_end_the_game_like_an_invalid_line_are_no_endings():
    def quits(game, _line):
        if game.way not in game.ways:
            game.say("Adeus.")
            raise Stop("finished")

    judgement = judge_play(Simulated(cistern(), on_turn=quits), None, 0)
    assert [ruling.code for ruling in not_passed(judgement)] == ["survives-invalid"]
    assert judgement.crossroads == len(cistern()["crossroads"])


def test_an_ending_that_is_not_offered_may_be_a_hazard_or_a_wall():
    def hides_hazards(game, ways):
        return " ".join(way for way in ways if MAZE.ways(game.at)[way] not in MAZE.hazards())

    judgement = judged(offers=hides_hazards)
    assert verdicts(judgement, "fail") == {"offers-valid"}
    assert verdicts(judgement, "unsure") == {"survives-invalid"}
    assert verdicts(judged(MAZE, offers=hides_hazards), "unsure") == set()


def locks_the_exit(game, _line):
    key = max(n for n, place in game.places.items() if len(place) == 2 and n != DOCUMENT["exit"])
    is_locked = game.places[game.at].get(game.way) == DOCUMENT["exit"] and key not in game.visited
    game.say("Trancada." * is_locked)
    return is_locked


def fights(game, _line):
    if game.way in game.ways and game.rng.random() < 0.1:
        game.say("Um orc te derruba. Você perdeu.")
        raise Stop("finished")


def draws_a_maze(game, _line):
    if not hasattr(game, "drawn"):
        game.drawn = [n for n in game.places if n != game.at and game.rng.random() < 0.1]
        game.places |= {n: game.places[n] | {"hazard": True} for n in game.drawn}


def asks_a_riddle(game):
    while game.at % 5 == 0 and game.ask("Quanto é 6 vezes 7?") != "42":
        game.say("Errado.")


def unlocks_if_the_key_was_taken(game, _line):
    if len(game.path) == 1 and game.way in game.ways:
        game.has_key = game.ask("Pegar a chave? (S/N)") == "S"
    is_locked = game.places[game.at].get(game.way) == DOCUMENT["exit"] and not getattr(
        game, "has_key", 0
    )
    game.say("Trancada." * is_locked)
    return is_locked


def holds_until_the_item_is_taken(game):
    while game.at % 5 == 0 and game.ask(f"Você vê um mapa.\n{game.style.prompt}") != "pegar mapa":
        game.say("Pegue o que vê.")


def bars_the_ways_until_the_item_is_taken(game, line):
    taken = vars(game).setdefault("taken", {DOCUMENT["start"]})
    if game.at % 5 or game.at in taken:
        return False
    if line == "pegar mapa":
        taken.add(game.at)
    else:
        game.say("Pegue o mapa antes de sair.")
    return True


WITH_ITEMS = {"intro": "Comandos: N, S, L, O, pegar <item>", "prompt": "Comando:"}


def only_seems_to_pause(game):
    while game.at % 5 == 0 and game.ask("Diga a senha e tecle ENTER para seguir") != "sésamo":
        game.say("Errado.")


def turns_back_a_wrong_answer(game):
    if game.at % 5 == 0 and game.ask("Qual é a senha?") != "sésamo":
        game.at = game.visited[-2]


@pytest.mark.parametrize(
    "choices",
    [
        {"on_turn": locks_the_exit},
        {"on_turn": fights},
        {"on_turn": draws_a_maze},
        {"on_turn": unlocks_if_the_key_was_taken},
        {"on_arrival": asks_a_riddle},
        {"on_arrival": holds_until_the_item_is_taken, "prompt": "Comando:"},
        {"on_arrival": holds_until_the_item_is_taken, "reads": "one line", **WITH_ITEMS},
        {"on_turn": bars_the_ways_until_the_item_is_taken, **WITH_ITEMS},
        {"on_arrival": turns_back_a_wrong_answer},
        {"on_arrival": only_seems_to_pause},
        {"place": lambda game: "".join(game.rng.choices("abc ", k=12))},
        {"offers": lambda _game, _ways: "", "wall": "", "invalid": ""},
    ],
    ids=[
        "lock",
        "fights",
        "chance",
        "key",
        "riddle",
        "item",
        "item at the usual prompt",
        "item that bars the ways",
        "password",
        "pause",
        "babble",
        "mute",
    ],
)
def test_what_cannot_be_followed_is_never_failed_nor_mapped_wrong(choices, monkeypatch):
    monkeypatch.setattr("labirinto.referee.judgement.GAMES", GAMES)
    judgement = judged(**choices)
    assert verdicts(judgement, "fail") == set()
    assert judgement.runs <= 2 * GAMES  # one budget for the map, and one for faults without it
    if judgement.maze is None:
        assert verdicts(judgement, "pass") <= {"runs"}
    else:
        assert not choices.keys() & {"on_turn", "on_arrival"}
        assert recovers(judgement, MAZE)


@pytest.mark.parametrize("back", [{"O": 1}, {}], ids=["two-way", "one-way"])
def test_equal_rooms_of_a_corridor_are_not_lives(back):
    rooms = {1: {"L": 2}, 2: {"L": 3} | back, 3: {"L": 4, "O": 2}, 4: {"L": 5, "O": 3}}
    document = DOCUMENT | {"start": 1, "exit": 5, "crossroads": rooms | {5: {"O": 4}}}
    program = Simulated(
        document,
        place=lambda g: "Um corredor gelado." * (g.at > 1),
        offers=lambda _game, ways: " ".join(sorted({*ways, *"O" * (_game.at > 1)})),
        variables=lambda g: {"room": g.at, "moves": g.moves},
    )
    assert judge_play(program, None, 0, trace=program.trace).crossroads == 5


def test_pauses_after_moves_alone_cost_few_more_games():
    assert judged(pauses=("move",)).runs < 3 * judged().runs


@pytest.mark.parametrize("seed", range(3))
def test_lives_that_walls_take_do_not_pass_for_slips(seed):
    choices, must, _may = FAULTY["three walls end the game"]
    program = Simulated(generated(seed, loops=0), place=NUMBER, **choices)
    judgement = judge_play(program, None, 0)
    assert (verdicts(judgement, "fail"), judgement.maze) == (must, None)


@pytest.mark.parametrize(
    ("choices", "code", "flag", "hint"),
    [
        (
            {"keys": dict(zip("NSLO", "ikuh", strict=True))},
            "runs",
            "--keys",
            {"given": list("ikuh")},
        ),
        ({"opening": (("Senha:", "abre".__eq__),)}, "runs", "--opening", {"typed": ["abre"]}),
        ({"victory": "O sol.", "defeat": "{g.death}"}, "can-win", "--victory", {"words": "SOL"}),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(choices, code, flag, hint):
    choices = choices | {"offers": lambda _game, ways: " ".join(NAMES[way] for way in ways)}
    judgement = judged(**choices)
    assert verdicts(judgement, "fail") == set()
    assert flag in evidence(judgement, code)[0].flags
    assert not_passed(judged(**choices, **hint)) == []


def crash(_game):
    raise Stop("crashed", "java.lang.NullPointerException (Jogo.java:4)")


@pytest.mark.parametrize(
    "choices",
    [
        {"intro": crash},
        {"keys": {}, "invalid": "Direção inválida"},
        {"on_turn": lambda g, _: crash(g)},
        {"on_turn": lambda g, _: g.way in g.ways},
        {"on_turn": lambda g, _: g.way and (crash if g.way in g.ways else give_up)(g)},
    ],
    ids=["at once", "strings compared with ==", "at any key", "stays put", "crashes or quits"],
)
def test_a_program_that_never_advances_fails_runs_alone(choices):
    judgement = judged(**choices)
    assert verdicts(judgement, "fail") == {"runs"}
    assert verdicts(judgement, "pass") == set()


def test_a_map_that_is_cut_short_passes_nothing():
    judgement = judged(keys=dict(zip("NSLO", "NSDQ", strict=True)), offers=each("{name}"))
    assert (judgement.maze, verdicts(judgement, "pass")) == (None, {"runs"})
    assert evidence(judgement, "enough-crossroads")[0].flags == ("--keys",)
