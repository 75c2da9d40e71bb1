"""What the checker knows of words' meanings before any training. The tables hold stems."""

from d2t.wording.words import stem


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


def _table(text: str) -> dict[str, tuple[tuple[str, ...], ...]]:
    """Reads "a b: c, d e; ..." as: for a and for b, either c, or d with e."""
    entries = [entry.split(":") for entry in text.split(";")]
    return {
        stem(word): tuple(tuple(map(stem, option.split())) for option in options.split(","))
        for words, options in entries
        for word in words.split()
    }


def _flat_table(text: str) -> dict[str, frozenset[str]]:
    return {term: frozenset(options[0]) for term, options in _table(text).items()}


# Words that link a subject to a value, or fill out a sentence, and claim nothing by themselves.
NEUTRAL = _stems(
    """number figure come came listed entry cover under recorded belong run use take located held lie fall up out count
    show date carry reach known include found receive place called go goes went gone contain based feature given stand
    stood marked value offer measure report set classed classified category appear put name type sit situated get got
    provide assigned involve consist described flagged amount identified logged noted read kind sort made make being
    become became one some each its currently now along together addition additionally meanwhile namely referred titled
    considered equipped fitted support serve part concern relate happen occur categorised categorized designated
    labelled labeled equal comprise possess those all score earn spend gain draw see handle follow bring tally
    during present require result code answer boast yield"""
)

# A text may neither drop one of these from a header nor add one that the header lacks.
QUALIFIERS = _stems(
    """old new previous former prior next current last first second third final initial original average median minimum
    maximum min lowest highest net gross planned estimated expected actual target projected predicted home away male
    female upper lower inner outer north south east west left right before after over above below against remaining
    backup spare secondary extra early late best worst largest smallest nearest approximate about nearly almost least
    most"""
)

GENDERED = _stems("man woman male female boy girl wife husband son daughter mother father actress lady mr mrs ms miss")

# Other words for a header's word.
SYNONYMS = _table(
    """family: kid, child; kid: child; friendly: suitable, welcome; price: cost; cost: price; start: begin; begin:
    start; end: finish; finish: end; minimum: min, lowest, least; min: minimum, minute, lowest, least; maximum: highest,
    most, top, up to; average: mean; mean: average; author: write; spouse: marry; employee: staff, employ; staff:
    employ; residence: live; duration: last; first: 1; second: 2; third: 3; fourth: 4; fifth: 5; 1: first; 2: second,
    sq; 3: third, cubic; 4: fourth; 5: fifth; phone: telephone; telephone: phone; film: movie; movie: film; gender: sex;
    sex: gender; elevation: altitude; altitude: elevation; former: previous; previous: former, prior, before; prior:
    previous, before; founded: established; established: founded; manufacturer: make, build; total: overall; allowed:
    permitted; permitted: allowed; required: need; need: require; age: old; current: now; usd: $, us $; aud cad nzd: $;
    $: usd; £ lb: pound; pound: £, lb; sqkm: sq km; sqm: sq m; sq: 2; cubic: 3; sqft: sq ft; mph: mi hour; kph: km hour;
    kwh: kw hour; mwh: mw hour; mpg: mi gal; c: celsius, ° c; f: fahrenheit, ° f; celsius: ° c, c; fahrenheit: ° f, f;
    k: thousand, kelvin; m: million; %: per cent; mo: month; 000: thousand; us: united states, u; uk: united kingdom;
    fee: pay, cost"""
)

# Words that a header's word allows, though they do not show that the header was stated.
ALLOWED = _flat_table(
    """age: year; c f celsius fahrenheit: °; s: sec; in: inch; family: adult only; to: until till; from: since; country
    region: originate; city town address: live; population: people inhabitant resident;
    maximum: range between; score: rate; rating: score"""
)

# The head of a header may go unsaid after these leads, which `lead_of` defines.
DROPPABLE = _flat_table(
    """date: on; year: in; time: at; place location: in at; city country region state: in; type kind category: a;
    status: is; id number code key: =; author artist: by; origin source supplier start: from;
    destination end: to; carrier: by via with; customer friendly: for"""
)

# Words that a header may lose anywhere, as long as another of its words is said.
LIGHT = _stems("name value amount count n how many flag status level type category title text range")

# What follows a slash that means "per", and not "or".
RATES = _stems("night game match capita person head unit item visit")
