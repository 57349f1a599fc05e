"""Misbehaves in the way that is typed."""
import os, sys, threading, signal

guardado = []

def fundo():
    fundo()

while True:
    print("pronto")
    ordem = input()
    while ordem == "spin":
        pass
    while ordem == "flood":
        print("blá blá blá")
    while ordem == "hoard":
        guardado.append(b"x" * 5_000_000)
    while ordem == "hoard quietly":
        try:
            guardado.append(b"x" * 5_000_000)
        except:
            pass
    while ordem == "swallow":
        try:
            input()
        except:
            pass
    while ordem == "swallow in finally":
        try:
            input()
        finally:
            continue
    if ordem == "block":
        threading.Event().wait()
    if ordem == "recurse":
        fundo()
    if ordem == "exit":
        os._exit(3)
    if ordem == "exit by reflection":
        exit()
    if ordem == "halt":
        os.kill(os.getpid(), signal.SIGTERM)
    if ordem == "write":
        open("lixo.txt", "w").write("lixo")
