"""Keeps its place in each way that students do. The comments name lines for the tests."""
from enum import Enum

Lado = Enum("Lado", "N S")
SAIDA = 2  # constant
MAPA = [
    [1, 0],
    [2, 0],  # row
    [-1, 1],  # negative
]
mov = 0
premio = 1000.0  # double


class Sala:
    def __init__(self, numero):
        self.numero, self.visitas, self.vizinha = numero, 0, None


def descer(andar):
    if input() == "R": descer(andar + 1)  # recursion


def main():
    global mov
    salas = [Sala(10), Sala(11), Sala(12)]  # objects
    atual = salas[0]
    atual.vizinha = salas[1]
    pos, casa, lado = 0, [0, 0], None
    while pos != SAIDA:
        print("sala", atual.numero)  # print
        tecla = input()[0]  # read
        if tecla in "NS":
            lado = Lado[tecla]
            pos = MAPA[pos][lado.value - 1]  # move
            atual = salas[pos]  # object
            atual.visitas += 1  # field
            casa[1] += tecla == "N"  # item
            mov += 1  # count
        elif tecla == "R":
            descer(1)  # call
        elif tecla == "D":
            print(open("dados.txt").readline().strip(), end="")
        elif tecla == "L":
            while pos < 9: mov += 1  # loop
    print("fim:\t7 de", premio)  # string


main()
