"""Which cells, such as `NA` or `-`, only mark that there is no value."""

import re

from d2t.facts import FLAG_WORDS
from d2t.formats.column import Column, is_number, word_set

# Case matters: Na is sodium, Nan and Null are names.
_MARKER = re.compile(r"NA|na|null|NULL|NaN|nan|NaT|undefined|<NA>|\\N|(?i:#?n/a|n/d|n\.a\.?)|[-–—―−]+|\?+")
# Among words these are answers ("parking: none"); among numbers they are gaps.
_GAPS = word_set("none unknown missing nil null tba tbd .")
_CODES = word_set("iso cca alpha code cc")
_REGIONS = word_set("region continent market territory geo")
_PROVINCES = word_set("state province")


def find_markers(column: Column) -> tuple[set[str], set[str]]:
    """The markers in a column: those that stand for no value, and those that its other values show to be real."""
    values = set(column.values)
    markers = {value for value in values if _MARKER.fullmatch(value)}
    gaps = {value for value in values if value.lower() in _GAPS}
    others = values - markers - gaps
    real = {marker for marker in markers if _is_real(marker, others, column)}
    if others and all(map(is_number, others)):
        markers |= gaps
    return markers - real, real


def _is_real(marker: str, others: set[str], column: Column) -> bool:
    if marker in ("-", "−", "–"):
        return "+" in others
    if marker not in ("NA", "na") or column.says(_PROVINCES):
        return False
    if not others:
        return "iso" in column.words or ("country" in column.words and column.says(_CODES))
    if all(value.lower() in FLAG_WORDS for value in others):
        return column.says(_CODES) or "country" in column.words
    # Namibia among countries, or North America among EMEA and APAC.
    longest = 5 if column.says(_REGIONS) else 2
    return all(2 <= len(v) <= longest and v.isalpha() and v.isupper() == marker.isupper() for v in others)
