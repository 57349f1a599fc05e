"""A generated maze's words: its setting, its deaths, a hint before each, and landmarks."""

from itertools import cycle, product

from labirinto.common.chance import Chance
from labirinto.compass import PORTUGUESE_NAME
from labirinto.maze import Graph

_SETTINGS = (
    ("As catacumbas", "O portão bateu às suas costas, e o vento levou a chama da tocha."),
    ("A gruta sem nome", "Uma goteira acertou em cheio a sua tocha."),
    ("Os porões do forte", "A escada desabou atrás de você, e a tocha se apagou na queda."),
    ("O templo soterrado", "A areia tapou a entrada e sufocou a sua tocha."),
    ("Os túneis do mosteiro", "Uma revoada de morcegos apagou a sua tocha."),
    ("A toca do Minotauro", "O novelo acabou, e a tocha também."),
)
# A hint, with a place for the direction, and the death that it warns of.
_PERILS = (
    ("Um vento gelado sobe do {}.", "O chão acaba de repente, e você despenca num abismo."),
    ("Algo enorme ronca na direção {}.", "Você tropeça no Minotauro, que acorda faminto."),
    ("Um chocalho soa na direção {}.", "Você pisa num ninho de cascavéis."),
    ("Um calor de fornalha vem do {}.", "A crosta de pedra cede, e você afunda na lava."),
    ("Um cheiro de ovo podre vem do {}.", "O gás enche os seus pulmões, e você não acorda mais."),
    ("Lâminas rangem na direção {}.", "Uma foice despenca do teto antes que você possa recuar."),
    ("A água ruge com fúria na direção {}.", "A correnteza arrasta você para o fundo da terra."),
    ("Pedras se soltam do teto na direção {}.", "O teto desaba sobre você."),
    ("Teias grossas tremem na direção {}.", "Você gruda na teia, e a dona dela vem jantar."),
    ("Um rosnado baixo vem do {}.", "A onça enxerga no escuro. Você, não."),
    ("O chão borbulha na direção {}.", "A areia movediça engole você sem pressa."),
    ("Um zumbido raivoso vem do {}.", "Você esbarra num vespeiro do tamanho de um boi."),
    ("Na direção {}, mandíbulas estalam dentro da água.", "O tronco em que você pisa é um jacaré."),
    ("Há ossos roídos no caminho para o {}.", "Mil ratos famintos caem sobre você."),
)
_OBJECTS = (
    "um sino",
    "um elmo",
    "um jarro",
    "um trono",
    "um escudo",
    "um altar",
    "uma coruja",
    "uma máscara",
    "uma coluna",
    "uma argola",
    "uma caveira",
    "uma bacia",
)
_MATERIALS = ("bronze", "pedra", "barro", "madeira", "ferro", "vidro", "mármore", "osso")


def furnish(
    graph: Graph, hazards: list[int], loop_ends: list[int], chance: Chance
) -> tuple[str, str]:
    """Write the deaths and the texts into the graph, and return the maze's name and intro."""
    places = graph.nodes
    landmarks = cycle(chance.shuffled(product(_OBJECTS, _MATERIALS)))
    for number in loop_ends:
        places[number]["text"] = "Você apalpa {} de {}.".format(*next(landmarks))
    for number, (hint, death) in zip(hazards, cycle(chance.shuffled(_PERILS)), strict=False):
        places[number]["hazard"] = death
        ((before, _hazard, way),) = graph.in_edges(number, keys=True)
        warning = hint.format(PORTUGUESE_NAME[way].lower())
        places[before]["text"] = f"{places[before].get('text', '')} {warning}".lstrip()
    return chance.choice(_SETTINGS)
