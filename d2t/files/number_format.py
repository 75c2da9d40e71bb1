"""A workbook's value as its number format displays it, with English names and separators."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from d2t.wording.vocabulary import MONTHS

Tokens = tuple[str, ...]

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]")
_FRACTION = re.compile(r"[?#]+/(\?+|#+|[1-9]\d*)")
_DIGITS = ("0", "#", "?")
# These stand for the short date of whichever computer shows them, so no order of day and month is the file's own.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY_ZERO = datetime(1899, 12, 30)
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def displayed(value: object, code: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(Decimal(value if isinstance(value, int) else f"{value:.15g}"), _sections(code))
        case datetime():
            return _moment(value, code)
        case date():
            return _moment(datetime.combine(value, time()), code)
        case time():
            return _moment(datetime.combine(_DAY_ZERO, value), code)
        case timedelta():
            return ("-" if value < timedelta() else "") + _moment(_DAY_ZERO + abs(value), code)
    return str(value)


def plain_number(number: Decimal) -> str:
    """With no exponent, unless it would save a long run of zeros."""
    number = number.normalize(_ROUNDING)
    return f"{number:f}" if -10 < number.adjusted() < 21 else f"{number:E}"


@lru_cache(maxsize=1024)
def _sections(code: str) -> tuple[Tokens, ...]:
    """The formats for positive numbers, negative ones and zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return tuple(map(tuple, sections[:3]))


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in '"\\_*[':
        return {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")
    return token


def _number(number: Decimal, sections: tuple[Tokens, ...]) -> str:
    if not number.is_finite():
        return str(number)
    tokens, signed = _section(number, sections)
    text = " ".join(_unsigned(abs(number), tokens).split())
    # A value that its format hides is still data.
    if not any(map(str.isalnum, text)):
        return plain_number(number)
    return "-" + text if signed and number < 0 and re.search("[1-9]", text) else text


def _section(number: Decimal, sections: tuple[Tokens, ...]) -> tuple[Tokens, bool]:
    """The section that applies, and whether a minus sign is left for us to add."""
    conditions = [next(filter(None, map(_CONDITION.fullmatch, tokens)), None) for tokens in sections]
    if any(conditions):
        for tokens, condition in zip(sections, conditions, strict=True):
            if not condition or "=><"[int(number.compare(Decimal(condition[2])))] in condition[1]:
                return tokens, "-" not in map(_literal, tokens)
        return ("General",), True
    if number < 0 and len(sections) > 1:
        # A colour alone does not survive as text, so the sign has to.
        marks = set("".join(map(_literal, sections[1]))) - set("".join(map(_literal, sections[0]))) - set("0#?., ")
        return sections[1], not marks
    # Accounts show zero as a dash, which would be taken for an empty cell.
    if number == 0 and len(sections) > 2 and "-" not in map(_literal, sections[2]):
        return sections[2], True
    return sections[0], True


def _unsigned(number: Decimal, tokens: Tokens) -> str:
    places = [i for i, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(plain_number(number) if t.lower() in ("general", "@") else _literal(t) for t in tokens)
    if fraction := _FRACTION.search("".join(tokens)):
        return _fraction(number, fraction[1], mixed=bool(re.search("[0#]", fraction.string[: fraction.start()])))
    start, end = places[0] - (tokens[places[0] - 1 : places[0]] == (".",)), places[-1] + 1
    number *= 100 ** tokens.count("%")
    while tokens[end : end + 1] == (",",):
        number, end = number / 1000, end + 1
    body = tokens[start : places[-1] + 1]
    marker = next((i for i, token in enumerate(body) if token.lower() in ("e+", "e-")), None)
    digits = _digits(number, body) if marker is None else _scientific(number, body[:marker], body[marker + 1 :])
    return "".join([*map(_literal, tokens[:start]), digits, *map(_literal, tokens[end:])])


def _digits(number: Decimal, body: Tokens) -> str:
    point = body.index(".") if "." in body else len(body)
    decimals = [token for token in body[point:] if token in _DIGITS]
    whole, _, part = f"{_ROUNDING.quantize(number, Decimal(1).scaleb(-len(decimals))):f}".partition(".")
    part = part.rstrip("0").ljust(decimals.count("0"), "0")
    whole = whole.lstrip("0").zfill(body[:point].count("0"))
    if "," in body[:point]:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    else:
        # Digits fill their places from the right, around any text between them, as in 000-0000.
        pieces = []
        for token in reversed(body[1:point]):
            pieces.append(whole[-1:] if token in _DIGITS else _literal(token))
            whole = whole[:-1] if token in _DIGITS else whole
        whole += "".join(reversed(pieces))
    return f"{whole}.{part}" if part else whole or "0"


def _scientific(number: Decimal, mantissa: Tokens, exponent: Tokens) -> str:
    step = max(sum(token in _DIGITS for token in "".join(mantissa).partition(".")[0]), 1)
    power = number.adjusted() // step * step if number else 0
    return f"{_digits(number.scaleb(-power), mantissa)}E{power:+0{len(exponent) + 1}d}"


def _fraction(number: Decimal, denominator: str, *, mixed: bool) -> str:
    if denominator.isdigit():
        over, under = round(number * int(denominator)), int(denominator)
    else:
        over, under = Fraction(number).limit_denominator(10 ** len(denominator) - 1).as_integer_ratio()
    whole, over = divmod(over, under) if mixed else (0, over)
    return f"{whole or ''} {over}/{under}" if over else str(whole)


def _moment(moment: datetime, code: str) -> str:
    tokens = _sections(_LOCAL_DATES.get(code, code))[0]
    lowered = [token.lower() for token in tokens]
    fields = [i for i, token in enumerate(lowered) if token[0] in "ymdhs" or _ELAPSED.fullmatch(token)]
    if not fields:
        return str(moment).removesuffix(" 00:00:00")
    decimals = lowered[fields[-1] :].count("0")
    moment += timedelta(seconds=0.5 / 10**decimals)
    twelve_hour = "am/pm" in lowered or "a/p" in lowered
    pieces = [_literal(token) for token in tokens]
    units = ["", *(lowered[i].lstrip("[")[0] for i in fields), ""]
    for n, i in enumerate(fields):
        pieces[i] = _field(moment, lowered[i], twelve_hour, minutes=units[n] == "h" or units[n + 2] == "s")
    fraction = iter(f"{moment.microsecond:06}")
    for i, token in enumerate(lowered):
        if token in ("am/pm", "a/p"):
            pieces[i] = token.upper().split("/")[moment.hour >= 12]
        elif token == "0" and i > fields[-1]:
            pieces[i] = next(fraction, "0")
    return "".join(pieces).strip()


def _field(moment: datetime, token: str, twelve_hour: bool, *, minutes: bool) -> str:
    if elapsed := _ELAPSED.fullmatch(token):
        unit = timedelta(seconds={"h": 3600, "m": 60, "s": 1}[token[1]])
        return str((moment - _DAY_ZERO) // unit).zfill(len(elapsed[1]))
    if token[0] == "y":
        return str(moment.year) if len(token) > 2 else f"{moment.year % 100:02}"
    if token[0] in "md" and len(token) > 2:
        name = MONTHS[moment.month - 1].capitalize() if token[0] == "m" else _DAYS[moment.weekday()]
        return name[:3] if len(token) == 3 else name[0] if token == "mmmmm" else name
    hour = (moment.hour % 12 or 12) if twelve_hour else moment.hour
    values = {"m": moment.minute if minutes else moment.month, "d": moment.day, "h": hour, "s": moment.second}
    return str(values[token[0]]).zfill(len(token))
