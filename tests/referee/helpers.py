"""Mazes to play, and short ways to read a judgement."""

import copy
import json
from pathlib import Path
from string import Template

import labirinto
from labirinto.checks.sameness import fingerprint
from labirinto.files import encode
from tests.support import put

PROGRAMS = Path(__file__).with_name("programs")


def generated(seed, crossroads=24, loops=2, **settings):
    """A generated maze's document, without its story."""
    maze = labirinto.generate(crossroads=crossroads, loops=loops, seed=seed, **settings)
    document = json.loads(encode(maze, ".json").data)
    for place in document["crossroads"].values():
        place.pop("text", None)
        if "hazard" in place:
            place["hazard"] = True
    return document


def starting_beside_a_hazard(document):
    hazard = next(place for place in document["crossroads"].values() if "hazard" in place)
    return document | {"start": next(hazard[way] for way in "NSLO" if way in hazard)}


def verdicts(judgement, verdict):
    return {ruling.code for ruling in judgement.rules if ruling.verdict == verdict}


def not_passed(judgement):
    return [ruling for ruling in judgement.rules if ruling.verdict != "pass"]


def evidence(judgement, code):
    return next(ruling.evidence for ruling in judgement.rules if ruling.code == code)


def recovers(judgement, maze):
    return judgement.maze is not None and fingerprint(judgement.maze) == fingerprint(maze)


def write_program(name, document, folder="."):
    """One of the programs in `programs/`, with this maze typed into it."""
    table = places(document)
    rows = [[table.get(n, {}).get(way, 0) for way in "NSLO"] for n in range(max(table) + 1)]
    hazards = [n for n, place in table.items() if "hazard" in place]
    cases = []
    for number, place in table.items():
        ways = [way for way in "NSLO" if way in place]
        turns = "".join(f'if (d.equals("{w}")) {{ sala = {place[w]}; n++; }} else ' for w in ways)
        if number not in (*hazards, document["exit"]):
            cases.append(
                f'case {number}: d = ler({number}, "{" ".join(ways)}"); {turns}erro(); break;'
            )
    source = Template((PROGRAMS / f"{name}.txt").read_text(encoding="utf-8")).substitute(
        start=document["start"],
        exit=document["exit"],
        hazards=str(hazards)[1:-1],
        table=str(rows),
        matrix=str(rows).replace("[", "{").replace("]", "}"),
        cases="\n".join(cases),
    )
    return put(Path(folder, name), source)


def places(document):
    return {int(number): place for number, place in document["crossroads"].items()}


def passages(document):
    """Those that a player can take."""
    return [
        (number, way)
        for number, place in places(document).items()
        for way in "NSLO"
        if way in place and "hazard" not in place and number != document["exit"]
    ]


def mistyped(document, *slips):
    typed = copy.deepcopy(document)
    for number, way, there in slips:
        typed["crossroads"][str(number)].pop(way, None)
        typed["crossroads"][str(number)] |= {way: there} if there is not None else {}
    return typed
