"""Which columns hold a yes or a no."""

import re

from d2t.facts import FLAG_WORDS
from d2t.formats.column import Column, word_set

_ASKS = word_set(
    "is are was were has have had can does did will should must needs uses allows requires accepts includes "
    "offers supports contains owns wants"
)
_FLAG_ENDINGS = word_set("flag flg yn bool boolean indicator ind")
_QUALITIES = word_set(
    "alive dead paid unpaid sold sent done open public private online offline remote new vegan vegetarian organic "
    "kosher halal free friendly valid invalid complete current present absent late urgent premium default hidden "
    "pregnant smoker smoking member male female domestic international electric automatic waterproof wireless "
    "seen read known taken broken met live legendary official permanent optional mandatory compliant overdue "
    "ready busy vacant empty secure safe toxic spicy fragile admin vip fraud spam churn success "
    "garage garden pool balcony basement fireplace elevator lift waterfront wifi"
)
_QUALITY_PHRASES = {("in", "stock"), ("on", "sale"), ("on", "time"), ("opt", "in"), ("full", "time"), ("part", "time")}
_ADJECTIVE = re.compile(r"[a-z]{2,}[a-df-z]ed|[a-z]{3,}(?:able|ible|ive|ous|ful|less)")
_NOT_ADJECTIVES = word_set(
    "played tied scored conceded hundred variable vegetable timetable objective executive representative archive"
)
_COUNTS = word_set("n number count total quantity amount children people men women score rank level sum #")
_LABELS = word_set("sex gender country nation nationality language lang locale code iso symbol formula")
_NAMES = word_set("name title artist band album song word")


def is_flag(column: Column) -> bool | None:
    """True for a column of answers, False where a value only looks like one, None to leave it to each value."""
    values = {value.lower() for value in column.values}
    answers = values & FLAG_WORDS.keys()
    asks = _asks(column)
    if not values:
        return None
    if answers and not asks and _only_looks_like_answers(column, values):
        return False
    if values == answers or values in ({"y", "n"}, {"t", "f"}):
        return True
    if values - answers <= {"y", "n", "t", "f"} or values - answers <= {"0", "1"}:
        return True if answers or asks or _names_a_quality(column) else None
    return None


def _only_looks_like_answers(column: Column, values: set[str]) -> bool:
    """Norway's NO, or the band Yes."""
    others = values - FLAG_WORDS.keys()
    if len(values - others) > 1 and not others:
        return False
    among_codes = bool(others) and values - others == {"no"} and all(2 <= len(v) <= 3 and v.isalpha() for v in others)
    return among_codes or (bool(column.words) and column.words[-1] in _LABELS | _NAMES)


def _asks(column: Column) -> bool:
    words = column.words
    is_marked = bool(words) and (words[-1] in _FLAG_ENDINGS or words[-1].endswith("flag"))
    return is_marked or column.header.endswith("?") or not _ASKS.isdisjoint(words[:2])


def _names_a_quality(column: Column) -> bool:
    """`furnished` and `pet_friendly` do; `goals_scored` and `number_injured` are counts."""
    words = column.words
    if (
        not 0 < len(words) < 5
        or column.says(_COUNTS | _LABELS)
        or any(re.fullmatch(r".+[^sui]s", word) for word in words)
    ):
        return False
    return words[-2:] in _QUALITY_PHRASES or _is_quality(words[-1]) or (_is_quality(words[0]) and len(words) > 2)


def _is_quality(word: str) -> bool:
    return word in _QUALITIES or (bool(_ADJECTIVE.fullmatch(word)) and word not in _NOT_ADJECTIVES)
