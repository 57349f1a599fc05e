"""Faulty programs: the choices for `Simulated`, the rules that must fail, and those that may."""

from tests.referee.simulated import NAMES, Stop
from tests.referee.styles import NUMBER, each, lives, own_menu, story, summary


def on_wall(act):
    return lambda game, _line: game.way and game.way not in game.ways and (act(game) or True)


def on_invalid(act, which=lambda _line: True):
    return lambda game, line: not game.way and which(line) and (act(game) or True)


def stop(*ending):
    def act(_game):
        raise Stop(*ending)

    return act


def give_up(game):
    game.say("Opção inválida. Fim.")
    raise Stop("finished")


def back_to_the_start(game):
    game.at = game.style.document["start"]


def count_it(game):
    game.moves += 1
    game.say("Não pode.")


def three_strikes(game):
    game.errors += 1
    game.say("Não pode.")
    if game.errors == 3:
        give_up(game)


def repeat_the_last_move(game):
    game.turn(game.path[-1] if game.path else "?")


def without_hazards(game, _line):
    game.places = {n: place | {"hazard": None} for n, place in game.places.items()}


def hazards_send_back(game, _line):
    there = game.places[game.at].get(game.way)
    if there is not None and game.places[there].get("hazard"):
        game.say("Você morreu, e acorda na entrada.")
        game.moves += 1
        back_to_the_start(game)
        return True
    return False


def goes_on_after_the_exit(game, _line):
    if game.places[game.at].get(game.way) == game.style.document["exit"]:
        game.say("Você venceu!\n" * 50)
        raise Stop("flooded")


def shortest_way(game):
    """The moves that are left once every detour is struck out: right for any direct walk."""
    trail = []
    for place in game.visited:
        trail = trail[: trail.index(place) + 1] if place in trail else [*trail, place]
    return f"Movimentos: {len(trail) - 1}"


def lives_on(game):
    if "hazard" in game.places[game.at]:
        game.say("Você morreu.")
        game.places = game.places | {game.at: game.places[game.at] | {"hazard": None}}


CRASH = stop("crashed", "java.lang.ArrayIndexOutOfBoundsException: -1 (Jogo.java:31)")
INVALID, COUNTS, OFFERS = "survives-invalid", "counts-moves", "offers-valid"
MAZE = "matches-maze"

FAULTY = {
    "a wall crashes": ({"on_turn": on_wall(CRASH)}, {INVALID}, {MAZE}),
    "a wall ends the game": ({"on_turn": on_wall(give_up)}, {INVALID}, {MAZE}),
    "a wall hangs": ({"on_turn": on_wall(stop("hung"))}, {INVALID}, {MAZE}),
    "a wall goes to the start": ({"on_turn": on_wall(back_to_the_start)}, {INVALID}, {MAZE}),
    "a letter ends the game": ({"on_turn": on_invalid(give_up)}, {INVALID}, set()),
    "a letter floods": ({"on_turn": on_invalid(stop("flooded"))}, {INVALID}, set()),
    "a digit crashes": ({"on_turn": on_invalid(CRASH, str.isdigit)}, {INVALID}, set()),
    "a word crashes": ({"on_turn": on_invalid(CRASH, lambda line: line[1:])}, {INVALID}, set()),
    "an empty line moves": (
        {"on_turn": on_invalid(repeat_the_last_move, "".__eq__)},
        {INVALID},
        {COUNTS},
    ),
    "an empty line goes to the start": (
        {"on_turn": on_invalid(back_to_the_start, "".__eq__)},
        {INVALID},
        set(),
    ),
    "three errors end the game": ({"on_turn": on_invalid(three_strikes)}, {INVALID}, set()),
    "three walls end the game": ({"on_turn": on_wall(three_strikes)}, {INVALID}, set()),
    "walls are counted": ({"on_turn": on_wall(count_it)}, {COUNTS}, set()),
    "letters are counted": ({"on_turn": on_invalid(count_it)}, {COUNTS}, set()),
    "one too many": ({"count": lambda g: f"Movimentos: {g.moves + 1}"}, {COUNTS}, set()),
    "always zero": ({"count": "Movimentos: 0"}, {COUNTS}, set()),
    "no count": ({"count": "", "place": "Passos: {g.moves}"}, {COUNTS}, set()),
    "no count on defeat": ({"count": "", "victory": "Venceu em {g.moves}!"}, {COUNTS}, set()),
    "different rooms counted": ({"count": lambda g: f"{len(set(g.visited)) - 1}"}, {COUNTS}, set()),
    "shortest way counted": ({"count": shortest_way}, {COUNTS}, set()),
    "labels swapped": (
        {"count": summary(lambda g: g.moves, lambda g: g.moves + g.errors)},
        {COUNTS},
        set(),
    ),
    "count kept for the next game": (
        {"again": "Jogar novamente? (S/N)", "keeps_count": True},
        {COUNTS},
        set(),
    ),
    "count kept, and the name asked again": (
        {
            "opening": (("Seu nome:", bool),),
            "intro": lambda g: g.moves and g.ask("Seu nome:") and "",
            "again": "Jogar novamente? (S/N)",
            "keeps_count": True,
        },
        {COUNTS},
        set(),
    ),
    "no count, and a start that remembers": (
        {
            "intro": "",
            "prompt": lambda g: "De volta.\n" * hasattr(g, "typed") + "Para onde?",
            "again": "Topa outra? (S/N)",
            "count": "",
        },
        {COUNTS},
        set(),
    ),
    "count kept on starting over": ({"again": "restart", "keeps_count": True}, {COUNTS}, set()),
    "lives, and one too many": (
        {"on_arrival": lives(0), "count": lambda g: f"Movimentos: {g.moves + 1}"},
        {COUNTS},
        set(),
    ),
    "an option past the menu crashes": (
        {
            "keys": own_menu(),
            "offers": each("{key} - {name}"),
            "on_turn": lambda g, line: line == str(len(g.ways) + 1) and CRASH(g),
        },
        {INVALID},
        {MAZE},
    ),
    "only a count for a victory": ({"victory": ""}, {"can-win"}, set()),
    "hazards do not end it": ({"on_arrival": lives_on}, {"can-lose"}, {MAZE}),
    "no hazard": ({"on_turn": without_hazards}, {"can-lose"}, {MAZE}),
    "hazards send back": ({"on_turn": hazards_send_back}, {"can-lose"}, {MAZE}),
    "a victory without end": ({"on_turn": goes_on_after_the_exit}, {"can-win"}, set()),
    "a silent victory": ({"victory": "", "count": "{g.moves}"}, {"can-win"}, set()),
    "all four offered": (
        {"place": NUMBER, "offers": lambda game, _ways: each("{way}-{name}")(game, NAMES)},
        {OFFERS},
        set(),
    ),
    "all four, with an echo": (
        {"moved": "Você vai para o {g.last}.", "offers": lambda _game, _ways: "N, S, L ou O?"},
        {OFFERS},
        set(),
    ),
    "none offered": ({"place": NUMBER, "offers": lambda _game, _ways: "E agora?"}, {OFFERS}, set()),
    "west never offered": (
        {"offers": lambda game, ways: each("{name}")(game, [w for w in ways if w != "O"])},
        {OFFERS},
        set(),
    ),
    "a wall in the story": (
        {
            "offers": lambda game, ways: story(
                game, NAMES if len(game.path) == 0 or game.at == game.visited[0] else ways
            )
        },
        {OFFERS},
        set(),
    ),
}
