"""Joining the phrasebook's phrases into sentences. Everything here is still markup, with `{3}` for column 3."""

import random
import re
from collections.abc import Collection, Sequence

from d2t.wording.agreement import singular
from d2t.wording.plain import POSSESSIVES
from trainer.phrasebook import SLOT, columns

_IS_A = re.compile(r"is (an? [^,]*)$")
_MODIFIER = re.compile(r"(?:is|was) ((?:\w+ed|made|built|sold|held|run|written|known) (?:by|in|at|on|from|for|as) .*)")
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go", "lies": "lie", "uses": "use"}


def answered(markup: str, answers: Sequence[bool]) -> str:
    """Choose each yes/no slot's side. `{3!}` is left behind it, to show that column 3 was stated."""
    return SLOT.sub(lambda s: s[0] if s[2] is None else f"{s[2] if answers[int(s[1])] else s[3]}{{{s[1]}!}}", markup)


def shortened(text: str, available: Collection[int], rate: float, rng: random.Random) -> list[str]:
    """A whole-row text's sentences, without the optional parts that lack a cell, nor a share `rate` of the rest."""

    def decide(part: re.Match[str]) -> str:
        return part[1] if set(columns(part[1])) <= set(available) and rng.random() >= rate else ""

    changed = 1
    while changed:
        text, changed = re.subn(r"\[([^\[\]]*)\]", decide, text)
    return re.split(r"(?<=\.) (?=[A-Z{@])", text)


def joined(phrases: list[str], opening: bool, pronoun: str, verbs: Collection[str], rng: random.Random) -> list[str]:
    """Sentences that say the phrases, in about their order. The first names the subject if it is the `opening`."""
    rest = sorted(phrases, key=lambda phrase: not _IS_A.match(phrase))
    sentences = []
    if opening:
        lead = next((phrase for phrase in rest if not phrase.startswith("~")), None)
        if lead is None:
            owned = re.fullmatch(r"~(.*?) (is|are|was|were) (.*)", rest[0])
            sentences.append(f"The {owned[1]} of @ {owned[2]} {owned[3]}." if owned else f"@'s {rest[0][1:]}.")
            rest = rest[1:]
        else:
            rest.remove(lead)
            sentences.append(_first_sentence(lead, rest, rng))
    while rest:
        count = 1 if len(rest) == 1 else rng.choice((2, 2, 3)) if len(rest) != 4 else 2
        sentences.append(later_sentence(rest[:count], pronoun, verbs))
        rest = rest[count:]
    return sentences


def later_sentence(phrases: list[str], pronoun: str, verbs: Collection[str]) -> str:
    """One sentence about a subject that has been named."""
    predicates = [phrase for phrase in phrases if not phrase.startswith("~")]
    clauses = [f"{POSSESSIVES[pronoun]} {phrase[1:]}" for phrase in phrases if phrase.startswith("~")]
    if predicates:
        listed = _listed(predicates)
        clause = f"{pronoun} {_plural(listed, verbs) if pronoun == 'they' else listed}"
        clauses.insert(len(clauses) if phrases[0].startswith("~") else 0, clause)
    sentence = clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return f"{sentence[0].upper()}{sentence[1:]}."


def denied(phrase: str, pronoun: str, verbs: Collection[str], rng: random.Random) -> str | None:
    """A sentence that mentions the phrase's values and asserts none of them, if its verb allows one."""
    verb, _, rest = phrase.partition(" ")
    if verb in ("is", "was"):
        ways = [
            f"{verb} not",
            "is no longer",
            "was never",
            "might be",
            "could have been",
            "is rumoured to be",
            "may be",
        ]
    elif verb in verbs:
        helpers = ("does not", "doesn't", "did not", "might", "could", "may one day", "would", "is unlikely to")
        ways = [f"{helper} {_plural(verb, verbs)}" for helper in helpers]
    else:
        return None
    if rng.random() < 0.2:
        clause = later_sentence([phrase], pronoun, verbs)[:-1]
        frame = rng.choice(("If {}, we will say so.", "It is unclear whether {}.", "It is not true that {}."))
        return frame.format(clause[0].lower() + clause[1:])
    return later_sentence([f"{rng.choice(ways)} {rest}"], pronoun, verbs)


def _first_sentence(lead: str, rest: list[str], rng: random.Random) -> str:
    """Takes from `rest` what fits in one sentence with the lead, as an apposition, a modifier or a list."""
    wanted = 0 if not rest else 1 if len(rest) in (1, 3) else rng.choice((1, 2))
    taken = [phrase for phrase in rest[: wanted + 1] if not phrase.startswith("~")][:wanted]
    for phrase in taken:
        rest.remove(phrase)
    kind, chance = _IS_A.match(lead), rng.random()
    if kind and taken and " and " not in lead:
        modifier = _MODIFIER.fullmatch(taken[0])
        if modifier and chance < 0.8:
            return f"@ {_listed([f'{lead} {modifier[1]}', *taken[1:]])}."
        if all(phrase.startswith(("has a", "has {")) for phrase in taken) and chance < 0.8:
            return f"@ {lead} with {_listed(taken).removeprefix('has ')}."
        if chance < 0.9:
            return f"@, {kind[1]}, {_listed(taken)}."
    modifier = _MODIFIER.fullmatch(lead)
    if modifier and taken and chance < 0.25:
        return f"{modifier[1]}, @ {_listed(taken)}." if chance < 0.15 else f"@, {modifier[1]}, {_listed(taken)}."
    return f"@ {_listed([lead, *taken])}."


def _listed(predicates: list[str]) -> str:
    """ "has a X and has a Y" says "has" once."""
    shared = all(re.match(r"has (?:an? |\{|no )", p) for p in predicates)
    items = [predicates[0], *(p.removeprefix("has ") if shared else p for p in predicates[1:])]
    if len(items) == 1:
        return items[0]
    comma = "," if any(" and " in item for item in items) else ""
    return f"{', '.join(items[:-1])}{comma} and {items[-1]}"


def _plural(predicates: str, verbs: Collection[str]) -> str:
    def agree(found: re.Match[str]) -> str:
        verb = found[2]
        plural = (
            "don't" if verb == "doesn't" else _PLURAL_VERBS.get(verb) or (singular(verb) if verb in verbs else verb)
        )
        return found[1] + plural

    return re.sub(r"((?:^|,? and |, )(?:\w+ly |also |last |still )?)([a-z']+)\b(?! of)", agree, predicates)
