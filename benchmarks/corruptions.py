"""Ways to make a faithful pair unfaithful. Each returns None where it does not apply.

Some change the text. Others change the data, which leaves a text that is fluent and wrong.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from benchmarks.references import NEGATION, Reference
from d2t.facts import Fact, Record
from d2t.wording.headers import header_words

Pair = tuple[Record, str]
Corruption = Callable[[Reference, Random, list[Fact]], Pair | None]

_NUMBER = re.compile(r"\d[\d,]*(\.\d+)?")
_NAMES = ("Norway", "Maria Lopez", "Acme Holdings", "the Red Cross", "Lake Tana")
_UNITS = (" metres", " kg", " lbs", " miles", " feet", " minutes", " years", "%", " million", " litres")
_QUALIFIERS = ("previous", "average", "maximum", "planned", "backup", "monthly", "regional", "original", "net", "spare")
_MODIFIERS = ("former", "main", "high", "low", "famous", "new", "local", "total", "national", "small", "first", "good")
_CLAIMS = (
    "is very popular", "won an award", "is the largest in the country", "was destroyed by fire", "is for sale",
    "is open to the public", "has a good reputation", "is privately owned", "was later renamed", "is still in use",
    "is known for its music", "is near the coast", "has a large staff", "was built by hand", "is a family business",
    "is a member of the council", "was a success", "is located in the city", "has its own school", "is retired",
)  # fmt: skip


def _told(ref: Reference) -> list[int]:
    return [i for i, fact in enumerate(ref.record.facts) if fact.flag is None and i not in ref.record.key]


def _place(ref: Reference, rng: Random, pattern: str = ".+") -> tuple[int, int] | None:
    """Where a value that matches the pattern stands, if it stands just once."""
    values = [ref.record.facts[i].value for i in _told(ref)]
    places = [ref.places[value][0] for value in values if re.fullmatch(pattern, value) and len(ref.places[value]) == 1]
    return rng.choice(places) if places else None


def _edit(ref: Reference, place: tuple[int, int] | None, change: Callable[[str], str]) -> Pair | None:
    if place is None:
        return None
    text = ref.text[: place[0]] + change(ref.text[place[0] : place[1]]) + ref.text[place[1] :]
    return (ref.record, text) if text != ref.text else None


def _with_facts(ref: Reference, changed: dict[int, Fact]) -> Pair:
    facts = tuple(changed.get(i, fact) for i, fact in enumerate(ref.record.facts))
    return replace(ref.record, facts=facts), ref.text


def _free(ref: Reference, rng: Random, pattern: str) -> tuple[int, int] | None:
    """A match that lies in no name."""
    taken = [place for places in ref.places.values() for place in places]
    found = [
        m.span() for m in re.finditer(pattern, ref.text) if not any(a < m.end() and m.start() < b for a, b in taken)
    ]
    return rng.choice(found) if found else None


def _append(ref: Reference, words: str) -> Pair:
    return ref.record, f"{ref.text.rstrip('. ')}{words}."


def omit_value(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    return _edit(ref, _place(ref, rng), lambda _: "")


def omit_fact(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    extra = replace(rng.choice(others), subject=ref.record.facts[0].subject)
    if extra.value.lower() in ref.text.lower() or any(fact.relation == extra.relation for fact in ref.record.facts):
        return None
    return replace(ref.record, facts=(*ref.record.facts, extra)), ref.text


def change_digit(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    def change(value: str) -> str:
        at = rng.choice([n for n, c in enumerate(value) if c in "0123456789"])
        return f"{value[:at]}{(int(value[at]) + rng.randint(1, 9)) % 10}{value[at + 1 :]}"

    return _edit(ref, _place(ref, rng, ".*[0-9].*"), change)


def change_sign(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    return _edit(ref, _place(ref, rng, r"-?[1-9][\d,.]*"), lambda value: value[1:] if value[0] == "-" else f"-{value}")


def swap_day_and_month(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    return _edit(ref, _place(ref, rng, r"\d{4}-\d\d-(0\d|1[012])"), lambda day: f"{day[:4]}-{day[8:]}-{day[5:7]}")


def change_name(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    other = rng.choice(others).value
    return None if other.lower() in ref.text.lower() else _edit(ref, _place(ref, rng, r"\D+"), lambda _: other)


def swap_values(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    facts, told = ref.record.facts, _told(ref)
    pairs = [
        (i, j)
        for i in told
        for j in told
        if facts[i].relation != facts[j].relation and facts[i].value != facts[j].value
    ]
    if not pairs:
        return None
    i, j = rng.choice(pairs)
    return _with_facts(ref, {i: replace(facts[i], value=facts[j].value), j: replace(facts[j], value=facts[i].value)})


def swap_subject_and_value(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    record, told = ref.record, _told(ref)
    if not told or len(record.key) > 1 or not record.facts[0].subject:
        return None
    i = rng.choice(told)
    fact = record.facts[i]
    if fact.subject == fact.value:
        return None
    if not record.key:
        return _with_facts(ref, {i: Fact(fact.value, fact.relation, fact.subject)})
    values = {i: fact.subject, record.key[0]: fact.value}
    return _with_facts(
        ref, {n: replace(f, subject=fact.value, value=values.get(n, f.value)) for n, f in enumerate(record.facts)}
    )


def change_subject(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    facts = ref.record.facts
    moves = [
        (i, Fact(subject, fact.relation, fact.value))
        for i, fact in enumerate(facts)
        for subject in dict.fromkeys(other.subject for other in facts)
        if subject not in (fact.subject, fact.value)
    ]
    moves = [move for move in moves if move[1] not in facts]
    return _with_facts(ref, dict([rng.choice(moves)])) if moves else None


def change_relation(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    relation, told = rng.choice(others).relation, _told(ref)
    if not told or any(
        word[:4] in ref.text.lower() for word in re.findall("[a-z]{3,}", header_words(relation).lower())
    ):
        return None
    i = rng.choice(told)
    return (
        _with_facts(ref, {i: replace(ref.record.facts[i], relation=relation)})
        if relation != ref.record.facts[i].relation
        else None
    )


def drop_qualifier(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    word, told = rng.choice(_QUALIFIERS), _told(ref)
    if not told or word[:3] in ref.text.lower():
        return None
    i = rng.choice(told)
    return _with_facts(ref, {i: replace(ref.record.facts[i], relation=f"{word} {ref.record.facts[i].relation}")})


def flip_answer(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    flags = [i for i, fact in enumerate(ref.record.facts) if fact.flag is not None]
    if not flags:
        return None
    fact = ref.record.facts[i := rng.choice(flags)]
    return _with_facts(ref, {i: replace(fact, value="no" if fact.flag else "yes")})


def add_negation(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    place = None if NEGATION.search(ref.text) else _free(ref, rng, r"\b(?:is|was|are|has)\b")
    return _edit(ref, place, lambda verb: "does not have" if verb == "has" else f"{verb} not")


def repeat_fact(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    if not (told := _told(ref)):
        return None
    fact = ref.record.facts[rng.choice(told)]
    return _append(ref, f"{rng.choice(('. Its', ', and its'))} {header_words(fact.relation)} is {fact.value}")


def invent_number(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    return _append(ref, rng.choice((f" in {rng.randint(1900, 2020)}", f" for {rng.randint(2, 99)} people")))


def invent_name(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    name = rng.choice(_NAMES)
    return None if name in ref.text else _append(ref, f" {rng.choice(('in', 'by', 'and', 'with'))} {name}")


def _bare_number(ref: Reference, rng: Random) -> tuple[int, int] | None:
    """A number that the text gives with no unit."""
    place = _place(ref, rng, _NUMBER.pattern)
    bare = place and re.match(r"[.,]| and ", ref.text[place[1] :]) and ref.text[place[0] - 1] == " "
    return place if bare else None


def invent_unit(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    unit = rng.choice(_UNITS)
    if any(unit.strip()[:3] in header_words(fact.relation) for fact in ref.record.facts):
        return None
    return _edit(ref, _bare_number(ref, rng), lambda value: value + unit)


def invent_currency(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    return _edit(ref, _bare_number(ref, rng), lambda value: rng.choice("$£€") + value)


def invent_gender(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    if any(re.search("gender|sex", fact.relation.lower()) for fact in ref.record.facts):
        return None
    gendered = {"It": ("He", "She"), "They": ("He", "She"), "Its": ("His", "Her"), "Their": ("His", "Her")}
    return _edit(ref, _free(ref, rng, r"\b(?:It|Its|They|Their)\b"), lambda word: rng.choice(gendered[word]))


def invent_claim(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    return _append(ref, f"{rng.choice((' and', '. It'))} {rng.choice(_CLAIMS)}")


def invent_modifier(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    word = rng.choice(_MODIFIERS)
    return None if word in ref.text else _edit(ref, _free(ref, rng, r"\b(?:a|the)(?= )"), lambda a: f"{a} {word}")


def double_word(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    return _edit(ref, _free(ref, rng, r"\b[a-z]{2,}\b"), lambda word: f"{word} {word}")


def garble_word(ref: Reference, rng: Random, others: list[Fact]) -> Pair | None:
    def garble(word: str) -> str:
        at = rng.randint(2, len(word) - 3)
        return rng.choice((word[:at] + word[at + 1 :], word[: at + 2] + word[at:]))

    return _edit(ref, _free(ref, rng, r"\b[a-z]{6,}\b"), garble)


CORRUPTIONS: tuple[Corruption, ...] = (
    omit_value, omit_fact, change_digit, change_sign, swap_day_and_month, change_name, swap_values,
    swap_subject_and_value, change_subject, change_relation, drop_qualifier, flip_answer, add_negation, repeat_fact,
    invent_number, invent_name, invent_unit, invent_currency, invent_gender, invent_claim, invent_modifier,
    double_word, garble_word,
)  # fmt: skip
