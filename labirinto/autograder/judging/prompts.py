"""The prompts that any game may have: pauses, names, menus, confirmations and "play again".

Each function reads the words of a screen, in Portuguese or English. Words only suggest what to
type: a referee then checks what the program does with it.
"""

import re

from labirinto.common.text import fold

NAME = "Aluno"  # typed where a program asks for the player's name

_ANY_KEY = re.compile(r"\b(enter|(qualquer|uma) (tecla|coisa|letra)|any key)\b")
_TO_GO_ON = re.compile(r"\b(para|pra|p/|to) ")
_A_CHOICE = re.compile(r"opcao|comando|escolh")
_A_NAME = re.compile(r"\b(nome|apelido|se chama|name)\b")
_YES_OR_NO = re.compile(r"\b(s ?(/|ou) ?n|y ?/ ?n|sim|yes|s\W+(ou\W+)?nao|s\W+im)\b|\bs\W+n\W*$")
_CONFIRMATION = re.compile(
    r"certeza|cert[oa] disso|confirma|posso perguntar|resposta final|are you sure"
)
_PLAY_AGAIN = re.compile(
    r"\b(jogar|play)\b.{0,12}(novamente|de novo|denovo|outra|mais uma|again)"
    r"|\b(tentar|comecar|try) (novamente|de novo|outra vez|again).*\?"
    r"|\b((nov[oa]|outr[oa]|mais uma?) (partida|rodada|jogo)|reiniciar|recomecar|restart)\b.*\?"
    r"|\b(\d|para( uma?)?)\W+(novo jogo|nova partida)"
)
_START = r"(?:jogar|iniciar|come[cç]ar|entrar|novo jogo|nova partida|f[aá]cil|play|start|new game)"
_START_OPTION = re.compile(
    rf"\b(\w)\b[^\w\n]+(?:(?:para|pra|to) )?{_START}|{_START} ?[(\[](\w)[)\]]", re.IGNORECASE
)
_START_WORD = re.compile(rf"(?:digite|escreva|type)\W+({_START})", re.IGNORECASE)
_OPTION = re.compile(
    r"""(?m)[\[("'](\w{1,10})[\])"']|^[^\w\n]*(\w) *[-–:.)=]"""
    r"|(?i:digite|tecle|aperte) +(\w{1,10})"
)


def pause_key(line: str) -> str | None:
    """What to type if the line only asks for a key to go on.

    >>> pause_key("Tecle ENTER para continuar"), pause_key("Escolha e tecle ENTER")
    ('', None)
    """
    line = fold(line)
    if not _ANY_KEY.search(line) or _A_CHOICE.search(line):
        return None
    if len(line.split()) > 4 and not _TO_GO_ON.search(line):
        return None
    return "" if "enter" in line else "ok"


def asks_for_name(text: str) -> bool:
    return bool(_A_NAME.search(fold(text)))


def asks_yes_or_no(text: str) -> bool:
    return bool(_YES_OR_NO.search(fold(text)))


def yes_key(text: str) -> str:
    """How to say yes at a yes-or-no prompt: its number, its letter, or the whole word.

    >>> yes_key("1 - Não  2 - Sim"), yes_key("(S)im ou (N)ão?"), yes_key("Digite SIM para sair")
    ('2', 'S', 'SIM')
    """
    word = re.search(r"(?i)\b(sim|yes|y)\b", text)
    is_spelt = word and not re.search(r"(?i)\bs\b", text)
    return _numbered(text).get("sim", word[0] if word and is_spelt else "S")


def no_key(text: str) -> str:
    """How to say no at a yes-or-no prompt."""
    return _numbered(text).get("nao", "N")


def _numbered(text: str) -> dict[str, str]:
    """The numbers to type for "sim" and "nao". They may come before the words or after them."""
    tokens = re.findall(r"\b(?:\d|sim|nao)\b", fold(text))[-4:]
    pairs = [sorted(tokens[at : at + 2]) for at in (0, 2)] if len(tokens) == 4 else []
    return {word: number for number, word in pairs if number.isdecimal() and word.isalpha()}


def asks_to_confirm(text: str) -> bool:
    return bool(_CONFIRMATION.search(fold(text)))


def asks_to_play_again(text: str) -> bool:
    return bool(_PLAY_AGAIN.search(fold(text)))


def start_options(screen: str) -> list[str]:
    """The keys of a menu that start a game.

    >>> start_options("1 - Regras  2 - Jogar  3 - Sair")
    ['2']
    """
    return ["".join(option) for option in _START_OPTION.findall(screen)]


def start_words(screen: str) -> list[str]:
    """The words that start a game, as in "Digite JOGAR"."""
    return _START_WORD.findall(screen)


def options(screen: str) -> list[str]:
    r"""All the keys that a screen seems to name.

    >>> options("[J]ogar\n2 - Sair\nOu digite AJUDA")
    ['J', '2', 'AJUDA']
    """
    return ["".join(option) for option in _OPTION.findall(screen)]
