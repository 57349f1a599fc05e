"""What the dark maze says to the player, always in Portuguese. It returns lines and prints none."""

from typing import Literal

from labirinto.common.text import fold
from labirinto.game import Game, Outcome
from labirinto.maze import Maze
from labirinto.maze.compass import OPPOSITE, PORTUGUESE_NAME, Direction, direction_named

STOCK_INTRO = "A sua tocha se apagou. Ache a saída no escuro."
STOCK_DEATH = "O chão cede, e você cai num abismo."
KEYS = "Digite N, S, L ou O para andar, ajuda para ver as regras ou sair para desistir."
HELP = (
    "Você está num labirinto escuro. Chegue à saída sem cair em nenhum perigo.",
    "A cada encruzilhada, escolha um dos caminhos: N (norte), S (sul), L (leste) ou O (oeste).",
    "Preste atenção ao que você ouve e sente: pode ser um aviso. Para desistir, digite sair.",
)
VERDICTS: dict[Outcome, str] = {"won": "Vitória!", "lost": "Derrota!", "gave-up": "Você desistiu."}
# None of its keys is a direction, so a move that was typed ahead chooses nothing.
OFFER_AFTER_WIN = "Ver o mapa (M), jogar de novo (J), trocar de labirinto (T) ou sair (Enter)?"
OFFER = (
    "Ver por onde andou (M), revelar o mapa todo (R), jogar de novo (J), "
    "trocar de labirinto (T) ou sair (Enter)?"
)
ARROWS = {"up": "norte", "down": "sul", "right": "leste", "left": "oeste"}
ABOUT_ARROWS = "As setas do teclado também andam."

Choice = Literal["map", "reveal", "again", "another", "leave"]

_ENGLISH = ("e", "w", "east", "west")
_CHOICES: dict[Choice, tuple[str, ...]] = {
    "map": ("m", "mapa", "ver o mapa"),
    "reveal": ("r", "revelar", "revelar o mapa", "revelar o mapa todo"),
    "again": ("j", "jogar", "jogar de novo", "de novo"),
    "another": ("t", "trocar", "trocar de labirinto", "outro"),
    "leave": ("", "sair"),
}


def opening(maze: Maze) -> list[str]:
    """The lines before the first crossroads."""
    return [*filter(None, [maze.name]), maze.intro or STOCK_INTRO, KEYS]


def arrival(game: Game, *, numbers: bool = False, moved: Direction | None = None) -> list[str]:
    """What the player learns on reaching a crossroads. Given the move, it tells the way back."""
    place = [f"Encruzilhada {game.position}"] if numbers else []
    origin = [came_from(moved)] if moved and not game.outcome else []
    return ["", *place, *story(game.maze, game.position), *origin, *_status(game)]


def story(maze: Maze, number: int) -> list[str]:
    """The crossroads' text, and the death if it is a hazard."""
    place = maze.graph.nodes[number]
    death = STOCK_DEATH if place.get("hazard") is True else place.get("hazard")
    return [line for line in (place.get("text"), death) if line]


def respond(
    game: Game, typed: str | None, *, numbers: bool = False, way_back: bool = False
) -> tuple[Game, list[str]]:
    """The game after a typed line, None being the end of input, and the answer to it."""
    command = "sair" if typed is None else fold(typed)
    if command == "sair":
        ended = game.give_up()
        return ended, ["", *_status(ended)]
    way = direction_named(command)
    if way is not None and way in game.directions:
        moved = game.move(way)
        return moved, arrival(moved, numbers=numbers, moved=way if way_back else None)
    return game, ["", *_remark(command), *_status(game)]


def choice(typed: str | None) -> Choice | None:
    """What a line chooses from the offer after a game, if anything. The end of input leaves."""
    words = fold(typed or "")
    return next((chosen for chosen, names in _CHOICES.items() if words in names), None)


def came_from(moved: Direction) -> str:
    """The line that tells, after a move, which side the player came in by."""
    return f"Você veio do {PORTUGUESE_NAME[OPPOSITE[moved]].lower()}."


def wall(way: Direction) -> str:
    """The answer to a move into a wall."""
    return f"Não há passagem para o {PORTUGUESE_NAME[way].lower()}: só parede."


def paths(directions: tuple[Direction, ...]) -> str:
    """The line that offers the valid directions."""
    offered = ", ".join(f"{PORTUGUESE_NAME[way]} ({way})" for way in directions)
    return f"Caminhos: {offered or 'nenhum'}"


def _remark(command: str) -> tuple[str, ...]:
    if way := direction_named(command):
        return (wall(way),)
    if command in ("ajuda", "?"):
        return HELP
    if command in _ENGLISH:
        return ("Aqui, leste é L e oeste é O.",)
    return ("Não entendi. Digite N, S, L ou O, ajuda ou sair.",)


def _status(game: Game) -> list[str]:
    if game.outcome is None:
        return [paths(game.directions)]
    return [VERDICTS[game.outcome], f"Movimentos válidos: {game.moves}"]
