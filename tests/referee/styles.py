"""Correct programs, each a set of choices for `Simulated`. Model-written, in beginners' manners."""

from tests.referee.simulated import NAMES, Stop
from tests.support import BACK

DIGITS = dict(zip("NSLO", "1234", strict=True))
CLOCK = dict(zip("NLSO", "1234", strict=True))
KEYPAD = dict(zip("NSLO", "8264", strict=True))
WASD = dict(zip("NSLO", "wsda", strict=True))
ENGLISH = dict(zip("NSLO", ("north", "south", "east", "west"), strict=True))
SIDES = dict(zip("NSLO", ("cima", "baixo", "direita", "esquerda"), strict=True))
PHRASES = ["um túnel segue para o {}", "há uma porta ao {}", "uma escada leva ao {}"]


def each(pattern, between=" ", before="", after=""):
    def offers(game, ways):
        keys = game.keys
        parts = (
            pattern.format(way=way, key=keys[way], name=NAMES[way], side=SIDES[way]) for way in ways
        )
        return before + between.join(parts) + after

    return offers


def story(game, ways):
    told = (PHRASES[(game.at + n) % 3].format(NAMES[way].lower()) for n, way in enumerate(ways))
    return "O chão range. " + ", ".join(told).capitalize() + "."


def scenery(game):
    return f"Um vento sopra do {list(NAMES.values())[game.at % 4].lower()}." * (game.at % 3 == 0)


def table(_game, ways):
    return "\n".join(f"{NAMES[way]}: {'livre' if way in ways else 'parede'}" for way in NAMES)


def torch(game, _line):
    if game.moves == 150:
        game.places = game.places | {game.at: {"hazard": "A tocha apagou."}}
    return game.moves == 150


def anything(_line):
    return True


def quits_on_x(game, line):
    if line.upper() == "X":
        game.places = game.places | {game.at: {"hazard": "Você desistiu."}}
    return line.upper() == "X"


def own_menu(first="1"):
    return lambda game: {way: chr(ord(first) + n) for n, way in enumerate(game.ways)}


def menu_with_back(game, ways):
    back = BACK[game.path[-1]] if game.at != game.visited[0] and len(ways) == 1 else None
    return "\n".join(f"{game.keys[w]}) {'Voltar' if w == back else NAMES[w]}" for w in ways)


def lives(respawn, told="Você perdeu uma vida."):
    def on_arrival(game):
        game.lives -= bool(game.death)
        if game.death and game.lives:
            game.say(f"{game.death} {told}")
            game.at = game.visited[respawn]
            game.visited.append(game.at)

    return on_arrival


def asks(question, accepts=None, once=False):
    """A question on arriving at every third room, put again until the answer is one of these."""

    def on_arrival(game):
        if game.at % 3 == 0 and not game.death and not (once and game.is_revisit):
            while game.ask(question).upper() not in (accepts or [game.typed.upper()]):
                game.say("Responda direito.")

    return on_arrival


def confirms(question, yes):
    def on_turn(game, _line):
        return game.way in game.ways and game.ask(question).upper() != yes

    return on_turn


def then_asks(question, quits):
    """A question after every line, be it a move or not."""

    def on_turn(game, _line):
        game.step()
        is_over = game.death or game.at == game.style.document["exit"]
        if not is_over and quits(game.ask(question).upper()):
            game.say("Até logo.")
            raise Stop("finished")
        return True

    return on_turn


def offers_another_try(game, _line):
    if game.way not in game.ways and game.ask("Errado. Tentar de novo? 1-sim 2-não") == "2":
        raise Stop("finished")


def opens_the_last_door(game, _line):
    is_last_door = game.places[game.at].get(game.way) == game.style.document["exit"]
    return is_last_door and game.ask("Uma porta range. Abrir? (S/N)").upper() != "S"


def asks_for_a_limit(game):
    while not game.ask("Quantos passos você aguenta?").isdigit():
        game.say("Digite um número.")
    game.limit = int(game.typed)


def stops_at_the_limit(game):
    if game.moves == game.limit:
        game.places = game.places | {game.at: {"hazard": "Acabou o fôlego."}}


def visited_cells(game):
    cells = {tuple(game.places[n]["at"]): "@" if n == game.at else "O" for n in game.visited}
    return "\n".join(" ".join(cells.get((x, y), ".") for x in range(9)) for y in range(9))


def in_words(game):
    units = ["zero", "um", "dois", "três", "quatro", "cinco", "seis", "sete", "oito", "nove"]
    teens = "dez onze doze treze catorze quinze dezesseis dezessete dezoito dezenove"
    spelt = [*units, *teens.split(), "vinte", *(f"vinte e {unit}" for unit in units[1:])]
    return f"Foram {spelt[game.moves] if game.moves < len(spelt) else game.moves} movimentos."


def summary(attempts, valid):
    return lambda g: (
        f"| Tentativas | {attempts(g)} |\n| Movimentos válidos | {valid(g)} |\n"
        f"| Movimentos inválidos | {g.errors} |\n| Pontuação | {1000 - g.moves} |"
    )


ACTIONS = "1 - Andar\n2 - Desistir\nO que fazer?"
NUMBER = "Sala {g.at}"
CORRECT = {
    "plain": {},
    "numbered": {"place": NUMBER, "offers": each("[{way}]")},
    "numbered menu": {"keys": DIGITS, "offers": each("{key} - {name}", "\n"), "prompt": "Opção:"},
    "clockwise menu": {"keys": CLOCK, "place": NUMBER, "offers": each("{name} ({key})", " | ")},
    "keypad": {"keys": KEYPAD, "offers": each("Digite {key} para ir ao {name}", "\n")},
    "digits in a legend": {
        "keys": DIGITS,
        "intro": "Use 1=Norte, 2=Sul, 3=Leste e 4=Oeste.",
        "offers": each("{name}", ", ", "Dá para ir: "),
    },
    "whole words": {"keys": NAMES, "offers": each("{name}", " ou ", "Vá para ", ".")},
    "verbs": {
        "keys": {way: f"ir {name}" for way, name in NAMES.items()},
        "offers": each("{name}", before="Saídas: "),
    },
    "english": {
        "keys": ENGLISH,
        "intro": "THE CAVE",
        "offers": each("{key}", ", ", "Exits: "),
        "wall": "You can't go that way.",
        "victory": "You win!",
        "defeat": "You died.",
        "count": "It took you {g.moves} moves.",
    },
    "wasd": {"keys": WASD, "offers": each("{key} ({side})", ", ")},
    "wasd as compass": {"keys": WASD, "place": NUMBER, "offers": each("[{key}] {name}", "\n")},
    "run of letters": {"offers": each("{way}", "", "Opções: ")},
    "small letters": {"offers": lambda _game, ways: f"Para onde ({'/'.join(ways).lower()})?"},
    "story": {"offers": story, "prompt": "O que você faz?"},
    "story with scenery": {"place": scenery, "offers": each("{name}", ", ", "Caminhos: ")},
    "open and shut in one line": {
        "offers": lambda g, ways: (
            each("{name}", ", ", "Pode ir para ")(g, ways)
            + each("{name}", ", ", " mas não para ")(g, [way for way in NAMES if way not in ways])
        )
    },
    "table": {"offers": table},
    "legend on every screen": {"prompt": "N - Norte\nS - Sul\nL - Leste\nO - Oeste\nEscolha:"},
    "legend in the prompt": {"offers": each("{name}"), "prompt": "Direção (N/S/L/O):"},
    "running counters": {"place": "Sala {g.at} - Passos: {g.moves} - Erros: {g.errors}"},
    "counter alone": {"place": "Jogada {g.moves}", "count": "Você andou {g.moves} vezes."},
    "rooms visited": {"place": lambda g: f"Salas vistas: {len(set(g.visited))}. Sala {g.at}"},
    "chance and memory": {
        "place": lambda g: g.noise + " Você já passou por aqui." * g.is_revisit,
        "wall": lambda g: g.rng.choice(["Ai!", "Parede.", "Por aí não."]),
    },
    "rare event": {"moved": lambda g: "Um rato passa." if g.rng.random() < 0.04 else ""},
    "long description once": {
        "place": lambda g: "De volta." if g.is_revisit else f"Um salão {'muito ' * g.at}grande."
    },
    "echo": {"moved": "Você anda para o {g.last}.", "offers": each("{name}", "\n")},
    "echo of the key": {"wall": "Não dá para ir a {g.typed}.", "invalid": "{g.typed}? Como?"},
    "where you came from": {"place": "Você veio do {g.behind}."},
    "trail": {"place": lambda g: "Trajeto: " + " > ".join(g.path[-30:])},
    "tiredness": {"place": lambda g: "Você está exausto." * (g.moves > 25)},
    "hint after errors": {"wall": lambda g: "Parede." + " Leia as saídas!" * (g.errors > 2)},
    "torch that burns out": {"on_turn": torch, "place": NUMBER},
    "silent walls": {"wall": "", "invalid": ""},
    "no second showing": {"repeats": False, "wall": "Inválido, tente novamente (S/N/L/O):"},
    "pause after a move": {"pauses": ("move", "end"), "moved": "Você avança."},
    "pause after a wall": {"pauses": ("wall",)},
    "name and age": {
        "opening": (("Seu nome:", bool), ("Sua idade:", str.isdigit)),
        "victory": "Parabéns!",
    },
    "menu": {
        "opening": (("1) Regras\n2) Jogar\n0) Sair\nEscolha:", "2".__eq__),),
        "prompt": "Escolha:",
    },
    "ready?": {"opening": (("Pronto para entrar? (S/N)", lambda line: line.upper() == "S"),)},
    "enter, then a word": {
        "opening": (("[ENTER]", anything), ("Digite COMEÇAR:", "COMEÇAR".__eq__)),
    },
    "play again": {"again": "Deseja jogar novamente? (S/N)"},
    "play again by number": {"again": "1 - Jogar de novo\n2 - Sair"},
    "one more": {"again": "Mais uma? [S/N]"},
    "starts over": {"again": "restart"},
    "announced command": {"prompt": "Direção (X desiste):", "on_turn": quits_on_x},
    "endings without the words": {
        "victory": "O sol bate no seu rosto.",
        "defeat": "{g.death} Aqui jaz um curioso.",
        "count": "{g.moves} passo(s) dado(s).",
    },
    "game over for all": {
        "victory": "Você achou a saída!",
        "defeat": "Você caiu num buraco.",
        "count": "GAME OVER\nJogadas válidas: {g.moves}. Inválidas: {g.errors}.",
    },
    "a dragon dies": {"victory": "O dragão morreu, e você está livre.", "defeat": "Você morreu."},
    "count after a question": {"count": lambda g: g.ask("Jogar de novo?") and f"{g.moves} passos"},
    "ironic death": {"defeat": "Parabéns, você morreu. {g.death}", "count": "Total={g.moves:03}"},
    "own menus": {"keys": own_menu(), "offers": each("{key} - {name}", "\n")},
    "own menus of letters": {
        "keys": own_menu("a"),
        "place": NUMBER,
        "offers": each("[{key}] Ir para o {name}", "  "),
        "repeats": False,
    },
    "own menus with a way back": {
        "keys": own_menu(),
        "offers": menu_with_back,
        "pauses": ("move",),
    },
    "spanish": {
        "keys": dict(zip("NSLO", ("norte", "sur", "este", "oeste"), strict=True)),
        "offers": each("{key}", ", ", "Puertas: "),
    },
    "lives, from the start": {"on_arrival": lives(0)},
    "lives, from the room before": {"on_arrival": lives(-2, ""), "place": "Vidas: {g.lives}"},
    "hearts": {"on_arrival": lives(0, ""), "place": lambda g: f"Sala {g.at} Vida: {'♥' * g.lives}"},
    "lives, told in other words": {"on_arrival": lives(0, "Tentativas restantes: {g.lives}")},
    "map of visited cells": {"place": visited_cells},
    "visited rooms marked in the offers": {
        "offers": lambda g, ways: ", ".join(
            w + "*" * (g.places[g.at][w] in g.visited) for w in ways
        )
    },
    "list of visited rooms": {"place": lambda g: f"Visitadas: {sorted(set(g.visited))}"},
    "yes or no on the way": {"on_arrival": asks("Abrir o baú? (S/N)", "SN")},
    "any answer on the way": {"on_arrival": asks("O que você grita?"), "place": NUMBER},
    "a choice on the first visit": {"on_arrival": asks("1 - Pegar\n2 - Deixar", "12", once=True)},
    "go on?": {"on_arrival": asks("Deseja continuar? [s/n]", "S")},
    "confirmation": {"on_turn": confirms("Tem certeza? (S/N)", "S")},
    "confirmation in other words": {"on_turn": confirms("Ir para {g.way}? (Sim/Não)", "SIM")},
    "confirmation by a word": {"on_turn": confirms("Digite SIM para confirmar:", "SIM")},
    "a choice among digit keys": {
        "keys": DIGITS,
        "offers": each("{key} - {name}", "\n"),
        "on_arrival": asks("Um baú!\n1 - Abrir\n2 - Deixar", "12"),
    },
    "a menu before each move": {
        "opening": ((ACTIONS, "1".__eq__),),
        "on_arrival": lambda g: g.death or g.at == g.style.document["exit"] or g.ask(ACTIONS),
    },
    "go on, or quit": {"on_turn": then_asks("Deseja continuar? (S/N)", quits=lambda a: a != "S")},
    "quit, or go on": {"on_turn": then_asks("Quer desistir? (s/n)", quits="S".__eq__)},
    "a letter to go on": {"on_turn": then_asks("Tecle S e siga viagem", quits=lambda a: a != "S")},
    "a menu after each step": {
        "opening": ((ACTIONS, "1".__eq__),),
        "on_turn": then_asks(ACTIONS, quits="2".__eq__),
        "wall": "",
        "invalid": "",
    },
    "a pause in other words": {"on_arrival": lambda g: g.ask("(respire fundo...)")},
    "yes or no before the victory": {"on_turn": opens_the_last_door},
    "a limit of steps": {"intro": asks_for_a_limit, "on_arrival": stops_at_the_limit},
    "try again after a wall?": {"on_turn": offers_another_try},
    "a rating after the ending": {
        "victory": "O sol bate no seu rosto.",
        "defeat": "{g.death} Aqui jaz um curioso.",
        "count": lambda g: g.ask("Trechos: {g.moves}. Que nota você dá ao jogo?") and "Valeu!",
    },
    "digit keys, and 1 for yes": {
        "keys": DIGITS,
        "offers": each("{key} - {name}", "\n"),
        "again": "Jogar novamente? (S/N)",
    },
    "a pause, then play again": {"pauses": ("end",), "again": "Topa outra? (S/N)"},
    "valid among all": {"count": lambda g: f"{g.moves} de {g.moves + g.errors} lances válidos"},
    "name for the ranking": {"count": lambda g: g.ask("{g.moves} passos. Seu nome?") and "Salvo."},
    "menu of buttons": {"opening": (("Bem-vindo\n[Regras, Jogar, Sair]", "Jogar".__eq__),)},
    "a level to choose": {"opening": (("(F)ácil, (D)ifícil ou (S)air?", "D".__eq__),)},
    "a verb of its own": {
        "keys": {way: f"andar {way}" for way in NAMES},
        "intro": "Comandos: andar N, andar S, andar L e andar O",
    },
    "spaced banners": {"victory": "V I T Ó R I A", "defeat": "G A M E   O V E R"},
    "drawn banners": {"victory": "\\o/\n |", "defeat": "(x.x)\n |=|"},
    "count in words": {"count": in_words},
    "summary table": {"count": summary(lambda g: g.moves + g.errors, lambda g: g.moves)},
    "table with a heading": {"count": "Passos  Erros  Pontos\n{g.moves}  {g.errors}  100"},
    "count in the message": {
        "victory": "Vitória em {g.moves} lances, no dia 12!",
        "defeat": "Derrota na sala {g.at}, após {g.moves} lances.",
        "count": "",
    },
}
