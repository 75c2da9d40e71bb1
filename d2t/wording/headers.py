"""Column headers and relation names as plain words."""

import re
from functools import lru_cache

# Short forms with more than one common reading (min, no, temp, est, pos, rep) are left as they are.
ABBREVIATIONS = {
    "abbr": "abbreviation", "abbrv": "abbreviation", "abbrev": "abbreviation", "acct": "account", "addr": "address",
    "amt": "amount", "approx": "approximate", "appt": "appointment", "avg": "average", "bldg": "building",
    "cnt": "count", "ctry": "country", "cust": "customer", "dept": "department", "desc": "description",
    "dest": "destination", "dt": "date", "dob": "date of birth", "elev": "elevation", "freq": "frequency",
    "govt": "government", "hr": "hour", "hrs": "hours", "intl": "international", "lang": "language", "lat": "latitude",
    "lng": "longitude", "lon": "longitude", "lvl": "level", "max": "maximum", "mfr": "manufacturer", "mgr": "manager",
    "mins": "minutes", "msg": "message", "mth": "month", "nbr": "number", "num": "number", "pct": "percent",
    "pkg": "package", "pmt": "payment", "prev": "previous", "pts": "points", "qtr": "quarter", "qty": "quantity",
    "secs": "seconds", "svc": "service", "tel": "telephone", "txn": "transaction", "wk": "week", "wks": "weeks",
    "yr": "year", "yrs": "years",
}  # fmt: skip

_ACRONYMS = """ID IDs ISBN ISSN GDP GPA BMI SKU URL VAT USD EUR GBP JPY CHF AUD INR CNY UK USA EU UTC ISO IATA ICAO IMDb
    OCLC LCCN NASA CEO CPU GPU SSD HDD USB GPS PDF API TV DVD MSRP RRP YTD ETA VIN SLA FIPS NFL NBA UEFA FIFA PPP IP"""
_UNITS = "kW kWh MW MWh GW GWh kWp mAh Hz kHz MHz GHz kPa hPa MPa dB pH kB MB GB TB Mbps Gbps kJ kV kVA mmHg mL"
_SPELLINGS = {word.lower(): word for word in f"{_ACRONYMS} {_UNITS}".split()}
# What snake_case makes of mixed-case units: `kWh` becomes `k_wh`.
_SPLIT_UNITS = {
    ("k", "w"): "kW", ("k", "wh"): "kWh", ("m", "wh"): "MWh", ("m", "ah"): "mAh", ("k", "hz"): "kHz",
    ("m", "hz"): "MHz", ("g", "hz"): "GHz", ("k", "pa"): "kPa", ("h", "pa"): "hPa", ("d", "b"): "dB",
    ("p", "h"): "pH", ("k", "j"): "kJ", ("k", "v"): "kV", ("mm", "hg"): "mmHg", ("k", "wp"): "kWp",
    ("m", "l"): "mL",
}  # fmt: skip
_MIXED = "|".join(sorted((word for word in _SPELLINGS.values() if not word.isupper()), key=len, reverse=True))
_WHOLE = re.compile(rf"({_MIXED}|[A-Z]{{2,}}s)(?![a-z])")
_LETTERS = re.compile(r"[^\W\d_]+")
_PERIODS = r"(?:hour|hr|day|night|week|wk|month|year|yr|person)"
_LONGEST_ACRONYM = 5


@lru_cache(maxsize=16384)
def header_words(relation: str) -> str:
    """A header as lower-case words: `yr_built` is "year built", and `Area (km²)` is "area (km²)"."""
    text = re.sub(r"_|(?<=[^\W\d_]{2})\.(?=[^\W_])|(?<=[^\W_])\.(?=[^\W\d_]{2})", " ", relation)
    text = re.sub(r"(?<=[a-z]{3})(?=\d)|(?<=\d)(?=[A-Z][a-z])", " ", text)
    text = _LETTERS.sub(lambda run: " ".join(_split_case(run[0])), text)
    text = " ".join(_rejoin_units(text.split()))
    text = re.sub(r"^n (?=[a-z]{2,}[^s]s\b)", "number of ", re.sub(rf" p (?={_PERIODS}\b)", " per ", text))
    shouted = relation.isupper()
    text = re.sub(r"(?i)(?:\bno\b\.?|#)(?= of\b)|\bno\.(?=\s|$)|(?<=\w )no$", _number, text)
    text = re.sub(r"([^\W\d_]+)(\.(?=\s|$))?", lambda word: _spell(word[1], word[2] or "", shouted), text)
    return text or relation


def _split_case(run: str) -> list[str]:
    words, start, at = [], 0, 0
    while at < len(run):
        if at == start and (whole := _WHOLE.match(run, at)):
            at = whole.end()
        else:
            at += 1
            if at < len(run) and not _starts_word(run, at):
                continue
        words.append(run[start:at])
        start = at
    return words


def _starts_word(run: str, at: int) -> bool:
    return run[at].isupper() and (run[at - 1].islower() or run[at + 1 : at + 2].islower())


def _rejoin_units(words: list[str]) -> list[str]:
    joined: list[str] = []
    for word in words:
        if joined and (unit := _SPLIT_UNITS.get((joined[-1].lower(), word.lower()))):
            joined[-1] = unit
        else:
            joined.append(word)
    return joined


def _number(found: re.Match[str]) -> str:
    """`booth_no` is a number, but `votes_no` and `yes or no` are not."""
    answer = re.search(r"(?i)\b(yes|or|votes?|voted|said|answered|percent|pct|share) $", found.string[: found.start()])
    return found[0] if answer else "number"


def _spell(word: str, dot: str, shouted: bool) -> str:
    lower = word.lower()
    acronym = not shouted and word.removesuffix("s").isupper() and len(word) <= _LONGEST_ACRONYM
    if lower in ABBREVIATIONS and not (word.isupper() and lower in ("hr", "lat", "lng")):
        return ABBREVIATIONS[lower]
    if lower in _SPELLINGS and lower != "ml":
        return _SPELLINGS[lower] + dot
    if word in _SPELLINGS.values() or (acronym and word not in ("A", "Is", "As") and (word.isupper() or len(word) > 2)):
        return word + dot
    return lower + dot
