"""Tokens and stems: the forms in which texts, values and headers are compared."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from d2t.wording.headers import ABBREVIATIONS
from d2t.wording.vocabulary import FUNCTION_WORDS, IRREGULAR, NUMBER_WORDS, ROOTS, SPELLINGS, UNITS

MINUS = "−"

_LETTER = r"(?:[^\W\d_²³]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""(?P<minus>(?<![^\s(\[:=~$£€"“])(?:[-−–]|minus[ ])(?=[$£€]?\.?\d))
    | \d+(?:[.,]\d+)* | (?<![^\s(\-−$£€])\.\d+
    | (?i:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[- ](?:one|two|three|four|five|six|seven|eight|nine)\b)
    | {_LETTER}+(?=n['’]t\b) | n['’]t\b | ['’]s\b | {_LETTER}+ | \S""",
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'", "‘": "'", "`": "'"}
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
)
_ENDINGS = ("ing", "ied", "ier", "ed", "er", "or", "ly", "e", "y")
_SUFFIXES = ("ion", "ment", "ship", "ness", "anc", "enc", "ant", "ent", "ist", "ian", "ial", "abl", "at", "it", "iv",
             "ur", "er", "or", "al", "ic")  # fmt: skip


class Token(NamedTuple):
    """A word, number or mark in its folded form, and where it stands."""

    word: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    return [Token(MINUS if found["minus"] else fold(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


@lru_cache(maxsize=16384)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(text))


@lru_cache(maxsize=65536)
def fold(token: str) -> str:
    """One form for all honest spellings of a token: no case or accents, and numbers as plain digits."""
    if token[-1].isdecimal():
        return _fold_number(token)
    word = "".join(c for c in unicodedata.normalize("NFD", token.casefold()) if not "\u0300" <= c <= "\u036f")
    word = word.translate(_PLAIN) if len(token) > 1 or token.isalpha() else token.translate(_PLAIN)
    parts = re.split("[- ]", word)
    if all(part in NUMBER_WORDS for part in parts):
        return str(sum(NUMBER_WORDS[part] for part in parts))
    return SPELLINGS.get(word, word) or token


def _fold_number(digits: str) -> str:
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    if re.fullmatch(r"\d*\.\d+", digits):
        digits = ("0" + digits if digits[0] == "." else digits).rstrip("0").rstrip(".")
    return digits


def is_number(word: str) -> bool:
    return word[0].isdecimal()


def is_content(word: str) -> bool:
    """Whether a token carries meaning of its own, unlike punctuation and function words."""
    return (word[0].isalnum() or word in UNITS) and word not in FUNCTION_WORDS


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """What a folded word shares with its relatives: "weighs" with "weight", "kilos" with "kg"."""
    if word in UNITS:
        return UNITS[word]
    word = ABBREVIATIONS.get(word, word).rpartition(" ")[2]
    if word in FUNCTION_WORDS or not word.isalpha():
        return word
    root = _root(IRREGULAR.get(word, word))
    return _KIN.get(root, root)


def _root(word: str) -> str:
    if _singular(word) in ROOTS:
        return _singular(word)
    word = re.sub(r"(?<=..[ai]b)(?:ly|ility)$", "le", word)
    word = _strip(_strip(_strip(_singular(word), _ENDINGS), _SUFFIXES), _SUFFIXES)
    word = _strip(word, ("e",))
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


@lru_cache(maxsize=16384)
def name_stems(name: str) -> frozenset[str]:
    return frozenset(map(stem, words_of(name)))


def _singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes", "uses")) and len(word) > 6:
        return word[:-2]
    return word[:-1] if len(word) > 2 and word[-1] == "s" and not word.endswith(("ss", "us", "is")) else word


def _strip(word: str, suffixes: tuple[str, ...]) -> str:
    for suffix in suffixes:
        if word.endswith(suffix) and len(word) - len(suffix) >= (3 if suffix in ("e", "ed", "ing") else 4):
            return word[: -len(suffix)]
    return word


_KIN = {_root(word): _root(head) for word, head in IRREGULAR.items() if _root(word) != _root(head)}
