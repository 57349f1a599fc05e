"""The two rules on what a quiz asks: its topics, and the answers that it takes for right.

No program can know whether a sentence is true, or what it is about. So `topics` goes by words and
never fails, and `answer-keys` is listed only when a bank has the same words with the other answer.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import networkx as nx

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Rule, Ruling, doubt, fault, ruling
from labirinto.autograder.message import Message
from labirinto.common.text import fold
from milhao.bank import Proposition, pool
from milhao.referee.faults import not_understood
from milhao.referee.player import KeyReply
from milhao.referee.quiz import Quiz
from milhao.topics import Topic, topic_key, topics_in

TOPICS_RULE = Rule("topics", Message("the questions cover the topics"), Message("Topics"))
ANSWER_KEYS_RULE = Rule(
    "answer-keys", Message("the answers that it takes for right are right"), Message("Answer keys")
)

_NO_MARKS = str.maketrans("", "", " `'\"‘’“”")


@lru_cache(maxsize=4096)
def wording(text: str) -> str:
    """What two propositions share if they are word for word the same.

    Case, accents, spaces, quotes and the full stop do not count, but operators do:

    >>> wording("O `i++` é válido.") == wording("o i++ e valido") != wording("O i-- é válido.")
    True
    """
    return fold(text).translate(_NO_MARKS).rstrip(".?!")


def known_answers(bank: Iterable[Proposition] = ()) -> dict[str, bool]:
    """The answers by wording, from the built-in bank and the teacher's, which has the last word.

    A proposition that the teacher's bank has with both answers is left out.
    """
    built_in = {wording(item.text): item.answer for item in pool().propositions}
    given = {(wording(item.text), item.answer) for item in bank}
    answers = built_in | dict(given)
    return {text: answer for text, answer in answers.items() if (text, not answer) not in given}


def wrong_key(text: str, answer: bool) -> Message:
    """The fault of a program that takes `answer` for the right answer to this proposition."""
    if answer:
        return Message('The program takes "{text}" for true, but it is false.').format(text=text)
    return Message('The program takes "{text}" for false, but it is true.').format(text=text)


def answer_rulings(quiz: Quiz, known: Mapping[str, bool]) -> tuple[Ruling, ...]:
    """A failed `answer-keys` if a known answer differs from the program's, and otherwise none."""
    faults = []
    for question, text in zip(quiz.questions, quiz.texts, strict=True):
        if question.answer is not None and known.get(wording(text)) is (not question.answer):
            reply = question.wrong
            message = wrong_key(text, question.answer)
            faults.append(fault(Evidence(message, reply.keys, printed=reply.text)))
    return (ruling(ANSWER_KEYS_RULE.code, faults),) if faults else ()


def assign_topics(
    texts: Sequence[str], topics: tuple[Topic, ...], bank: Iterable[Proposition] = ()
) -> list[str]:
    """The code of the topic that each proposition stands for, or "" if it mentions none.

    A proposition may mention several topics, but stands for one: the one that a bank gives it, if
    any does. For the others, a maximum matching covers as many topics as possible, and prefers
    those that few propositions mention:

    >>> from milhao.topics import TOPICS
    >>> assign_topics(["O construtor tem o nome da classe.", "Classes são moldes.", "Olá."], TOPICS)
    ['construtor', 'classe', '']
    """
    by_key = {topic_key(topic.code): topic for topic in topics}
    filed = {
        wording(item.text): (by_key[key],)
        for item in (*pool().propositions, *bank)
        if (key := topic_key(item.topic)) in by_key
    }
    mentioned = [
        [topic.code for topic in filed.get(wording(text)) or topics_in(text, topics)]
        for text in texts
    ]
    mentions = Counter(code for codes in mentioned for code in codes)
    graph: nx.Graph[int | str] = nx.Graph()
    for index, codes in enumerate(mentioned):
        for code in codes:
            graph.add_edge(index, code, weight=len(texts) - mentions[code])
    pairs = nx.max_weight_matching(graph, maxcardinality=True)
    partner = dict(pairs) | {second: first for first, second in pairs}
    return [
        str(partner.get(index) or min(codes, key=mentions.__getitem__, default=""))
        for index, codes in enumerate(mentioned)
    ]


def missing_topics(codes: Iterable[str], topics: Sequence[Topic], rounds: int) -> tuple[Topic, ...]:
    """The topics that no proposition stands for, given the topic of each proposition.

    A game with fewer rounds than there are topics lacks none if each round has a topic of its own.
    """
    covered = set(codes)
    missing = tuple(topic for topic in topics if topic.code not in covered)
    return missing if len(topics) - len(missing) < rounds else ()


def topics_ruling(missing: Sequence[Topic], lost_at: KeyReply | None = None) -> Ruling:
    """A pass if no topic is missing, and otherwise a doubt.

    `lost_at` is the reply that the referee could not get past. The topics may come after it.
    """
    if not missing:
        return Ruling(TOPICS_RULE.code, "pass")
    if lost_at:
        return ruling(TOPICS_RULE.code, [not_understood(lost_at)])
    message = Message("No question seems to be about: {topics}. Read the questions to see.")
    names = tuple(topic.name for topic in missing)
    return ruling(TOPICS_RULE.code, [doubt(Evidence(message.format(topics=names)))])
