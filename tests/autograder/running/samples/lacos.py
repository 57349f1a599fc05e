"""Enters the loop that is typed. A comment marks the line of each endless one."""
import threading, time

def ler():
    return input()

def demorar():
    passos, pronto = 0, []
    while passos < 5000: passos += 1
    for _ in range(5000):
        achou = False
        while not achou: achou = True
    outra = threading.Timer(0.05, pronto.append, [1])
    outra.start()
    while not pronto: pass
    outra.join()

sala, voltas = 1, 0
while True:  # no case
    voltas += 1
    j = 0
    while j < 5: j += 1
    if sala == 3 and time.time() > fim_da_pausa: sala = 1
    if sala == 1:
        ordem = ler()
        if ordem == "no case": sala = 2
        while ordem == "semicolon": pass  # semicolon
        while ordem == "flood":  # flood
            letras = 0
            while (letras := letras + 1) < 30: print("a" * 99)
        while ordem == "busy": voltas += 1  # busy
        if ordem == "clock": sala, fim_da_pausa = 3, time.time() + 10
        if ordem == "long": demorar()
