"""Write and check: the model's best wording for a brief, as a template."""

from collections import OrderedDict
from collections.abc import Sequence

from d2t.model.coverage import coverage
from d2t.model.decoder import Decoder, Hypothesis, Request, Search
from d2t.model.prompts import describe_prompt
from d2t.model.vocabulary import END
from d2t.wording.accept import accepted_spans
from d2t.wording.agreement import with_articles
from d2t.wording.align import align
from d2t.wording.fluency import stiffness
from d2t.wording.headers import header_words
from d2t.wording.lexicon import Lexicon
from d2t.wording.plan import Brief
from d2t.wording.template import Template, derive
from d2t.wording.tightness import is_tight, unfit_verbs

_LENGTH_PENALTY = 0.5
# Searches are tried in turn until a candidate passes. Rows share their wording, so theirs can be wider.
_ONE_OFF = (
    Search(width=6, length_penalty=_LENGTH_PENALTY),
    Search(width=8, temperature=0.9, length_penalty=_LENGTH_PENALTY),
)
_SHARED = (
    Search(width=10, length_penalty=_LENGTH_PENALTY),
    Search(width=16, temperature=0.9, length_penalty=_LENGTH_PENALTY),
)
_STIFFNESS = 0.2  # what each fault of style takes off a candidate's score
_MOST_DOUBT = 13.0  # nats. A less likely wording of a row is usually muddled, and smaller groups do better.
_REMEMBERED = 4096


class Writer:
    """Finds templates, and remembers the latest."""

    def __init__(self, decoder: Decoder, lexicon: Lexicon) -> None:
        self._decoder, self._lexicon = decoder, lexicon
        self._known: OrderedDict[Brief, Template | None] = OrderedDict()

    def write(self, briefs: Sequence[Brief]) -> list[Template | None]:
        """For each brief, the most fluent candidate that passes the check, if any does."""
        found = {brief: self._known[brief] for brief in briefs if brief in self._known}
        new = [brief for brief in dict.fromkeys(briefs) if brief not in found]
        found |= self._search([brief for brief in new if brief.record.notation == "row"], _SHARED)
        found |= self._search([brief for brief in new if brief.record.notation != "row"], _ONE_OFF)
        for brief, template in found.items():
            self._known[brief] = template
            self._known.move_to_end(brief)
        while len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)
        return [found[brief] for brief in briefs]

    def _search(self, briefs: list[Brief], searches: Sequence[Search]) -> dict[Brief, Template | None]:
        found: dict[Brief, Template | None] = dict.fromkeys(briefs)
        for search in searches:
            requests = [self._request(brief) for brief in briefs]
            for brief, candidates in zip(briefs, self._decoder.decode(requests, search), strict=True):
                found[brief] = self._best(brief, candidates)
            briefs = [brief for brief in briefs if found[brief] is None]
        return found

    def _request(self, brief: Brief) -> Request:
        vocabulary = self._decoder.vocabulary
        prompt = describe_prompt(vocabulary, brief)
        banned = unfit_verbs(brief.record, self._lexicon) if brief.record.notation == "row" else ()
        return Request(prompt, 2 * len(prompt) + 8, constraint=coverage(vocabulary, brief, banned))

    def _best(self, brief: Brief, candidates: list[Hypothesis]) -> Template | None:
        vocabulary, record = self._decoder.vocabulary, brief.record
        headers = {word for fact in record.facts for word in header_words(fact.relation).split()}
        is_row, told = record.notation == "row", len(record.facts) - len(record.key)
        scores: dict[str, float] = {}
        for candidate in candidates:
            doubt = -candidate.score * len(candidate.tokens) ** _LENGTH_PENALTY
            if candidate.tokens[-1] == END and not (is_row and told > 2 and doubt > _MOST_DOUBT):
                text = with_articles(vocabulary.decode(candidate.tokens[:-1]), headers)
                scores.setdefault(text, candidate.score - _STIFFNESS * stiffness(text, len(record.facts)))
        for text in sorted(scores, key=scores.__getitem__, reverse=True):
            spans = accepted_spans(brief, text, self._lexicon)
            if spans is not None and (not is_row or is_tight(record, text, self._lexicon)):
                return derive(record, text, spans, align(record, text).mentions)
        return None
