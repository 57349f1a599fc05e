"""The topics that a quiz must cover, and how to tell which of them a text is about."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from labirinto.autograder.message import Message, verbatim
from labirinto.common.text import fold
from milhao.bank import Proposition


class Topic(NamedTuple):
    """A subject that the statement wants a question on."""

    code: str  # how banks and JSON name it
    name: Message
    words: tuple[str, ...]  # a text that has one of these words or phrases is about the topic


def _topic(code: str, name: Message, words: str) -> Topic:
    return Topic(code, name, tuple(words.split(", ")))


TOPICS = (
    _topic("jvm", Message("JVM"), "JVM, máquina virtual, virtual machine, bytecode"),
    _topic("jdk", Message("JDK"), "JDK, javac, development kit, kit de desenvolvimento"),
    _topic(
        "condicionais",
        Message("Conditionals (if, switch)"),
        "if, else, switch, case, condicional, ternário, estrutura de decisão",
    ),
    _topic(
        "repeticao",
        Message("Loops (for, while)"),
        # "for" alone is also a Portuguese verb.
        "while, laço, loop, repetição, repetir, repete, iteração, foreach, for each, for (, "
        "o for, um for, do for, no for, comando for, usando for, estrutura for",
    ),
    _topic(
        "orientacao-a-objetos",
        Message("Object-oriented languages"),
        "orientação a objeto, orientada a objeto, orientado a objeto, orientada ao objeto, "
        "orientada por objeto, programar com objeto, POO, OO, paradigma, abstração, encapsular, "
        "encapsulamento, herança, herdar, herda, herdam, herdado, estende, extends, "
        "estender, interface, implements",
    ),
    _topic("classe", Message("Class"), "classe, class, subclasse, superclasse"),
    _topic("objeto", Message("Object"), "objeto, new, instância, instanciar, instanciado"),
    _topic("construtor", Message("Constructor"), "construtor, constructor"),
    _topic(
        "polimorfismo",
        Message("Polymorphism"),
        "polimorfismo, polimórfico, polimórfica, sobrescrita, sobrescrito, sobrescrever, "
        "sobrescreve, sobrecarga, sobrecarregar, override",
    ),
    _topic("get-set", Message("Get and set methods"), "get, set, getter, setter, método de acesso"),
)
EXERCISE_TOPICS = {topic.code: topic for topic in TOPICS}

# The other names that a teacher's categories give to the exercise's topics.
_CATEGORIES = {
    "jvm": ("maquina-virtual-java",),
    "condicionais": ("condicional", "estruturas-condicionais"),
    "repeticao": ("lacos", "lacos-de-repeticao", "estruturas-de-repeticao"),
    "orientacao-a-objetos": ("poo", "oo", "linguagens-orientadas-a-objetos"),
    "classe": ("classes",),
    "objeto": ("objetos",),
    "construtor": ("construtores",),
    "get-set": ("get-e-set", "getters-e-setters", "metodos-get-e-set"),
}
_SYNONYMS = {name: topic for topic, names in _CATEGORIES.items() for name in names}
_PLURAL_ENDINGS = {"": "s", "r": "res", "z": "zes", "ao": "oes", "l": "is", "m": "ns"}


def topics_from(words: Mapping[str, Sequence[str]] | None) -> tuple[Topic, ...]:
    """A teacher's topics, from the words of each by its name. With none, the exercise's ten.

    A topic's name counts as one of its words.
    """
    if not words:
        return TOPICS
    return tuple(Topic(name, verbatim(name), (name, *own)) for name, own in words.items())


@lru_cache(maxsize=1024)
def topics_in(text: str, topics: tuple[Topic, ...] = TOPICS) -> tuple[Topic, ...]:
    """The topics whose words the text has, in the singular or the plural, with or without accents.

    A word inside a longer phrase counts only for the topic of that phrase:

    >>> [topic.code for topic in topics_in("Linguagens orientadas a objetos têm getNome().")]
    ['orientacao-a-objetos', 'get-set']
    """
    spaced = re.sub(r"\b([gs]et)(?=[A-Z])", r"\1 ", text)  # "getNome" has the word "get"
    rest = f" {_words(spaced)} "
    spellings = _spellings(topics)
    found: set[Topic] = set()
    for phrase in sorted(spellings, key=len, reverse=True):
        if f" {phrase} " in rest:
            found |= spellings[phrase]
            rest = rest.replace(f" {phrase} ", " . ")
    return tuple(topic for topic in topics if topic in found)


def topic_key(name: str) -> str:
    """What all spellings of a topic share: 'Get / Set' and 'get_set' are 'get-set'."""
    key = re.sub(r"[ _/-]+", "-", fold(name))
    return _SYNONYMS.get(key, key)


def by_topic(propositions: Iterable[Proposition]) -> dict[str, list[Proposition]]:
    """The propositions under each topic's key, in order of appearance."""
    groups: dict[str, list[Proposition]] = {}
    for proposition in propositions:
        groups.setdefault(topic_key(proposition.topic), []).append(proposition)
    return groups


@lru_cache
def _spellings(topics: tuple[Topic, ...]) -> dict[str, set[Topic]]:
    """Every way to write a phrase of the topics, and the topics that have that phrase."""
    spellings: dict[str, set[Topic]] = {}
    for topic in topics:
        for phrase in topic.words:
            *first, last = _words(phrase).split(" ")
            # Portuguese makes a phrase plural at its first word, at its last, or at both.
            starts = [[form, *first[1:]] for form in _forms(first[0])] if first else [[]]
            for start, end in product(starts, _forms(last)):
                spellings.setdefault(" ".join([*start, end]), set()).add(topic)
    return spellings


def _forms(word: str) -> list[str]:
    """The word, and what its plural may be."""
    endings = _PLURAL_ENDINGS.items()
    return [word] + [word.removesuffix(one) + many for one, many in endings if word.endswith(one)]


def _words(text: str) -> str:
    """The words alone, without case or accents. An operator, such as `++`, is a word too."""
    return " ".join(re.findall(r"\w+|[+&|%=<>]+|\(", fold(text)))
