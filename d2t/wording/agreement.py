"""The English that depends on a value: a or an before it, one or many after it."""

import re
from collections.abc import Collection

_CONSONANT_SOUND = re.compile(r"e[uw]|onc?e\b|u[bfgkrstv][aeiou]|uni(?![dmn])|ukr")
_SILENT_H = re.compile(r"hour|hono|honest|heir")
_IRREGULAR = {
    "children": "child", "people": "person", "feet": "foot", "men": "man", "women": "woman", "teeth": "tooth",
    "mice": "mouse", "shelves": "shelf", "halves": "half", "leaves": "leaf", "lives": "life", "knives": "knife",
    "calves": "calf", "buses": "bus", "calories": "calorie", "movies": "movie", "cookies": "cookie",
    "series": "series", "species": "species", "news": "news", "gas": "gas", "lens": "lens", "has": "has",
}  # fmt: skip


def article(value: str) -> str:
    """The indefinite article for a value as it is read aloud: an 8, an MRI, a unit, an hour."""
    first = re.search(r"[-−]?\d[\d,]*|[^\W\d_]+", value)
    if not first:
        return "a"
    word = first[0].replace(",", "")
    if word.isdigit():
        year = len(first[0]) == 4
        vowel = word[0] == "8" or (word[:2] in ("11", "18") and (year or len(word) % 3 == 2))
    elif len(word) == 1 or (word.isupper() and (len(word) <= 3 or not re.search("[AEIOU]", word))):
        vowel = word[0].upper() in "AEFHILMNORSX"
    else:
        word = word.lower()
        vowel = bool(_SILENT_H.match(word)) or (word[0] in "aeiouéèáàóöäü" and not _CONSONANT_SOUND.match(word))
    return "an" if vowel else "a"


def with_articles(text: str, words: Collection[str]) -> str:
    """The text with the right article before each of these words. A small model gets it wrong when it copies."""
    if "a" in words:  # as in "vitamin a content"
        return text
    return re.sub(r"\ban? (?=([a-z]+))", lambda found: f"{article(found[1])} " if found[1] in words else found[0], text)


def singular(word: str) -> str:
    """The singular of a plural noun. Any other word comes back as it is."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "ics")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes", "atoes", "roes")) else word[:-1]
