"""The hard maze is fair: a reader who remembers can tell every deadly way before taking it.

This file gives the puzzles away. The reader below knows no crossroads' number and no map: only
the words read so far, the last move and the ways on offer.
"""

import re
from functools import cache
from itertools import pairwise, product

import networkx as nx
import pytest

import labirinto
from labirinto.files.shipped import shipped_file
from tests.support import BACK, STEP

TOMB = labirinto.load(shipped_file("dificil"))
TEXTS, WAYS = TOMB.attribute("text"), TOMB.passages()

NAMED = {"norte": "N", "sul": "S", "leste": "L", "nascente": "L", "oeste": "O", "poente": "O"}
RIGHT = {"N": "L", "L": "S", "S": "O", "O": "N"}
BEARINGS = {
    "Bem a leste": (1, 0),
    "Bem a oeste": (-1, 0),
    "A nordeste": (1, -1),
    "A noroeste": (-1, -1),
    "A sudoeste": (-1, 1),
}
# Where death is, for a statue that faces a given way.
STANCES = {
    "encara a morte": {way: way for way in STEP},
    "dá as costas para ela": BACK,
    "tem a morte do lado da asa direita": RIGHT,
}
SOURCES = "patinhas", "água", "naja"


def signs_of(x, y):
    return (x > 0) - (x < 0), (y > 0) - (y < 0)


def bearing_in(text):
    return next((signs for words, signs in BEARINGS.items() if words in text), None)


def by_statues(read, _moved):
    """An inscription tells how to read each animal, and another that wooden ones do not count."""
    memory, text = " ".join(read), read[-1]
    if not (animal := re.search(r"(?:Um|Dois) (falcão|chaca|íbis)", text)):
        return set()
    rule = re.search(rf"O {animal[1]}l? ({'|'.join(STANCES)})", memory)
    return {
        STANCES[rule[1]][NAMED[facing]]
        for material, facing in re.findall(rf"de (\w+)[^.;]*? o ({'|'.join(NAMED)})\b", text)
        if rule and not (material in ("cedro", "cupim") and "Só valem os bichos de pedra" in memory)
    }


def by_sound(read, moved):
    """The one passage whose end, however long the passages are, fits the bearing heard before."""
    before, text = ["", *read][-2:]
    heard = bearing_in(before)
    same_source = any(source in before and source in text for source in SOURCES)
    if not (heard and same_source and "no fim de uma destas passagens" in text):
        return set()
    fitting = {
        way
        for way, walked, further in product(STEP.keys() - {BACK[moved]}, (1, 2, 3), (1, 2, 3))
        if heard
        == signs_of(
            *(walked * a + further * b for a, b in zip(STEP[moved], STEP[way], strict=True))
        )
    }
    return fitting if len(fitting) == 1 else set()


def by_sisters(read, _moved):
    """Of all the ways to deal out honesty and the exit, those in which she could say that."""
    spoken = re.search(r"A do (\w+) aponta.*irmã falasse, diria que a saída é por aqui", read[-1])
    if not spoken:
        return set()
    hers = NAMED[spoken[1]]
    one_liar = any("só diz a verdade, e a outra só mente" in text for text in read)
    deadly = {
        BACK[exit_]
        for honest, sister_honest, exit_ in product((True, False), (True, False), "LO")
        if honest != sister_honest or not one_liar
        if ((exit_ == hers) == sister_honest) == honest
    }
    return deadly if len(deadly) == 1 else set()


def by_plaques(read, _moved):
    """The ways that kill in every case in which both plaques are false."""
    plaques = re.findall(r'passagem (\w+)[^"]*"(Só um|Nenhum) destes dois caminhos mata', read[-1])
    if not (plaques and any("duas placas. Nenhuma diz a verdade" in text for text in read)):
        return set()
    first, second = (NAMED[way] for way, _claim in plaques)
    denied = {{"Nenhum": 0, "Só um": 1}[claim] for _way, claim in plaques}
    cases = set(), {first}, {second}, {first, second}
    return set.intersection(*(case for case in cases if len(case) not in denied))


def by_limits(read, moved):
    """Being told, a crossroads earlier, how far one may go."""
    before, text = ["", *read][-2:]
    wheel = "roda de biga" in before and "resto de mim não passe dali" in before
    toll = "o primeiro passo é de graça. O segundo, eu cobro" in before
    reached = (wheel and "carro de guerra" in text) or (toll and "corredor adentro" in text)
    return STEP.keys() - {BACK[moved]} if reached else set()


@cache
def feared(read, moved):
    """The directions that the reader will not take, after these texts and that last move."""
    methods = by_statues, by_sound, by_sisters, by_plaques, by_limits
    return set().union(*(method(read, moved) for method in methods))


def way_between(here, there):
    return next(way for way, number in WAYS[here].items() if number == there)


def fears_next_step(path, memory=None):
    """Whether a reader who walked the path, recalling that many texts, refuses its last step."""
    *walked, there = path
    read = [TEXTS.get(number, "") for number in walked][-(memory or len(walked)) :]
    moved = way_between(*walked[-2:]) if len(walked) > 1 else None
    return way_between(walked[-1], there) in feared(tuple(read), moved)


def is_stopped(path, memory=None):
    return any(fears_next_step(path[:end], memory) for end in range(2, len(path) + 1))


def paths_to(goal):
    return list(nx.all_simple_paths(TOMB.undirected, TOMB.start, goal))


@pytest.mark.parametrize("hazard", sorted(TOMB.hazards()))
def test_by_whatever_path_a_hazard_is_deduced_in_time_and_only_by_remembering(hazard):
    paths = paths_to(hazard)
    assert paths
    assert all(is_stopped(path) for path in paths)
    assert not any(is_stopped(path, memory=1) for path in paths)


def test_no_clue_scares_the_reader_off_a_way_to_the_exit():
    assert not any(map(is_stopped, paths_to(TOMB.exit)))


def test_some_statues_scare_only_whoever_missed_the_inscription(monkeypatch):
    (note,) = (number for number, text in TEXTS.items() if "Só valem os bichos" in text)
    monkeypatch.delitem(TEXTS, note)
    assert all(map(is_stopped, paths_to(TOMB.exit)))


def test_shunning_every_direction_that_is_named_neither_wins_nor_saves():
    def is_named(here, there):
        words = re.findall(r"\w+", TEXTS.get(here, ""))
        return way_between(here, there) in map(NAMED.get, words)

    assert all(any(is_named(*step) for step in pairwise(path)) for path in paths_to(TOMB.exit))
    named = [hazard for hazard in TOMB.hazards() if is_named(*WAYS[hazard].values(), hazard)]
    assert len(named) <= 1  # by the wrong one of two statues


def test_a_stone_statue_is_right_even_when_the_hazard_is_behind_a_wall():
    cells, inscriptions = TOMB.positions(), list(TEXTS.values())
    deadly = {cells[hazard] for hazard in TOMB.hazards()}
    claims = [(n, way) for n in TEXTS for way in by_statues([*inscriptions, TEXTS[n]], None)]
    assert len(claims) >= 7
    for number, way in claims:
        (x, y), (dx, dy) = cells[number], STEP[way]
        assert cells.get(WAYS[number].get(way), (x + dx, y + dy)) in deadly


def test_a_sound_comes_from_where_its_hazard_is():
    cells = TOMB.positions()
    heard = {number: bearing_in(text) for number, text in TEXTS.items() if bearing_in(text)}
    assert len(heard) >= 6
    for number, signs in heard.items():
        two_away = nx.descendants_at_distance(TOMB.graph, number, 2) & TOMB.hazards()
        (x, y), sources = cells[number], map(cells.get, two_away)
        assert signs in [signs_of(to_x - x, to_y - y) for to_x, to_y in sources]
