"""ok"""
from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple


class Peso(NamedTuple):
    valor: int = 6


@dataclass(slots=True)
class Rota:
    fim: str = __doc__


class Jogo:
    total = 0


def teclas():
    """Uma por vez."""
    while True:
        yield input()


def main():
    passos: int = 0
    estado = {"rota": Rota(), "pesos": [Peso() for _ in range(2)], 3: lambda: 0}

    def andar(*resto, **opcoes):
        nonlocal passos
        passos += 1
        Jogo.total += estado["pesos"][0].valor

    for i, (tecla, *nada) in enumerate(teclas()):
        try:
            andar()
            match tecla:
                case "a": raise ValueError
                case _ if (estado := estado): break
        except ValueError:
            continue
        finally:
            estado["i"] = estado[i] = i
    print(tecla, passos, Jogo.total, estado["rota"].fim)


main()
