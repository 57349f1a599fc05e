"""Copies are found, strangers are not, and the teacher's template is no copy."""

import random
from xml.etree import ElementTree

import pytest

import labirinto
from labirinto.autograder.classroom.likeness import Match, compare
from labirinto.referee.classwork.shapes import likeness, shape_of
from labirinto.referee.classwork.side_by_side import side_by_side
from milhao import likeness as quiz_likeness
from tests.autograder.classroom.mazes import disguised
from tests.autograder.classroom.quizzes import texts


@pytest.fixture(scope="module")
def mazes():
    """Of the exercise's least size, at which strangers are most like each other."""
    return [labirinto.generate(40, seed=seed) for seed in range(200)]


def test_no_two_of_200_generated_mazes_are_alike(mazes):
    assert compare([[shape_of(maze)] for maze in mazes], likeness) == ({}, set())


def test_95_in_100_copies_with_three_walls_changed_are_found(mazes):
    chance = random.Random(1)
    shares = [likeness(shape_of(maze), shape_of(disguised(maze, chance))) for maze in mazes]
    assert sum(map(bool, shares)) >= 190


def test_a_copy_that_is_only_turned_or_mirrored_is_the_same(mazes):
    chance = random.Random(2)
    shares = {likeness(shape_of(m), shape_of(disguised(m, chance, changes=0))) for m in mazes[:40]}
    assert shares == {1}


def test_a_closed_passage_changes_the_two_crossroads_at_its_ends():
    maze, copy = (labirinto.generate(50, loops=2, seed=1) for _ in range(2))
    here, there = next(iter(maze.undirected.edges))
    copy.graph.remove_edges_from([(here, there), (there, here)])
    assert likeness(shape_of(maze), shape_of(copy)) == pytest.approx(48 / 50)


def test_a_small_maze_is_not_found_in_a_large_stranger():
    large = shape_of(labirinto.generate(1000, seed=1))
    small = [labirinto.generate(size, seed=size) for size in range(15, 60)]
    assert not any(likeness(shape_of(maze), large) for maze in small)


@pytest.mark.parametrize(
    ("works", "pairs", "with_template"),
    [
        (["a", "a"], {(0, 1)}, set()),
        (["aa", "b"], set(), set()),
        (["a", "a", "a", "b"], {(0, 1), (0, 2), (1, 2)}, set()),
        (["ta", "tb", "ta", "c", "t", "t"], {(0, 2)}, {0, 1, 2, 4, 5}),
        (["a", "a", "a", "b", "c", ""], {(0, 1), (0, 2), (1, 2)}, set()),
    ],
)
def test_what_most_of_the_class_has_is_the_template(works, pairs, with_template):
    found = compare(works, lambda a, b: a == b)
    shares = {pair: match.share for pair, match in found.pairs.items()}
    assert (shares, found.with_template) == (dict.fromkeys(pairs, 1), with_template)


def test_with_a_template_given_what_most_of_the_class_has_is_a_copy():
    assert len(compare("aaaaat", lambda a, b: a == b, template="t").pairs) == 10


def maze_pairs(mazes, template=(), students=None):
    shapes, given = [[shape_of(maze)] for maze in mazes], list(map(shape_of, template))
    return set(compare(shapes, likeness, given, students).pairs)


def test_changing_the_template_is_no_copy_but_making_the_same_changes_is():
    given = labirinto.generate(60, seed=1)
    first, second = (disguised(given, random.Random(seed), changes=2) for seed in (1, 2))
    mazes = [first, second, disguised(second, random.Random(3), changes=0), given]
    assert len(maze_pairs(mazes)) == 6
    assert maze_pairs(mazes, template=[given]) == {(1, 2)}


def test_another_class_is_compared_only_with_this_one_and_makes_no_template():
    found = compare(["a", "b", "a", "a", "a", "c", "c"], lambda a, b: a == b, students=2)
    assert (set(found.pairs), found.with_template) == ({(0, 2), (0, 3), (0, 4)}, set())


def test_a_match_tells_which_of_the_students_works_it_is():
    assert compare(["xa", "yza"], lambda a, b: a == b).pairs == {(0, 1): Match(1, 1, 2)}


def drawn(svg):
    """Each crossroads' place, counted from the picture's corner, and whether it is marked."""
    picture = ElementTree.fromstring(svg)
    left, top = map(float, picture.get("viewBox").split()[:2])
    return {
        int(text.text): (
            (round(float(box.get("x")) - left), round(float(box.get("y")) - top)),
            float(box.get("rx")) < 0.1,
        )
        for box, text in zip(picture.iter("rect"), picture.iter("text"), strict=True)
    }


@pytest.mark.parametrize("has_positions", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_a_turned_copy_is_drawn_as_the_original_is(seed, has_positions):
    maze = labirinto.generate(40, seed=seed)
    copy = disguised(maze, random.Random(seed), changes=0)
    if not has_positions:
        del copy.graph.nodes[copy.start]["at"]
    left, right = map(drawn, side_by_side(maze, copy).drawings)
    assert sorted(left.values()) == sorted(right.values())
    assert left[maze.start] == right[copy.start]


def test_the_two_ends_of_a_closed_passage_are_marked_in_both_mazes():
    maze, copy = (labirinto.generate(50, loops=2, seed=1) for _ in range(2))
    here, there = next(iter(maze.undirected.edges))
    copy.graph.remove_edges_from([(here, there), (there, here)])
    for picture in map(drawn, side_by_side(maze, copy).drawings):
        assert {n for n, (_place, is_marked) in picture.items() if is_marked} == {here, there}


def alike(*quizzes, template=()):
    works = [[quiz_likeness.as_work(quiz)] for quiz in quizzes]
    found = quiz_likeness.compare(works, [quiz_likeness.as_work(template)], len(works))
    return found._replace(pairs={pair: match.share for pair, match in found.pairs.items()})


def test_quizzes_are_alike_when_most_of_their_propositions_are():
    reworded = [f"{n}) {text.upper()} Certo?" for n, text in enumerate(texts(0))]
    random.Random(1).shuffle(reworded)
    assert alike(texts(0), reworded).pairs == {(0, 1): 1}
    assert alike(texts(0), texts(0)[:6] + texts(1)[:4]).pairs == {(0, 1): 0.6}
    assert alike(texts(0), texts(0)[:5] + texts(1)[:5]).pairs == {}
    assert alike(*map(texts, range(8)), [], []).pairs == {}


def test_a_quiz_that_was_taken_from_a_larger_bank_is_alike_to_it():
    bank = [text for n in range(8) for text in texts(n)]
    assert alike(bank[::8], bank).pairs == {(0, 1): 1}


def test_the_teachers_example_propositions_are_no_copy():
    quizzes = [texts(0)[:6] + texts(n)[:4] for n in (1, 2, 3, 4, 5, 5)]
    assert alike(*quizzes) == ({(4, 5): 1}, set(range(6)))
    assert alike(*quizzes[:2]).pairs == {(0, 1): 0.6}
    assert alike(*quizzes[:2], template=texts(0)[:6]) == ({}, {0, 1})


def test_shared_propositions_are_paired_and_the_templates_are_left_out():
    example, shared, (mine, theirs) = texts(0)[:2], texts(1)[:5], texts(2)[:2]
    one = quiz_likeness.as_work([*example, mine, *shared])
    other = quiz_likeness.as_work([*reversed(shared), theirs, *example])
    found = quiz_likeness.compare([[one], [other]], [quiz_likeness.as_work(example)], 2)
    rows = quiz_likeness.side_by_side(one, other, found.pairs[0, 1].left_out).rows
    assert rows == (*zip(shared, shared, strict=True), (mine, ""), ("", theirs))
