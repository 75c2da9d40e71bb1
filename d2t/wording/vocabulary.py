"""The closed classes of English words that the aligner and the checker know without training."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _sequence(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def word_classes(text: str) -> dict[str, str]:
    """Maps each word of a comma-separated group to the group's first."""
    return {word: group.split()[0] for group in text.split(",") for word in group.split()}


ARTICLES = word_set("a an the")
BE = word_set("is are was were be been being")
HAVE = word_set("has have had having")
AUXILIARIES = BE | HAVE | word_set("do does did can ca will wo")
PRONOUNS = word_set("it its they their them this these itself themselves")
MALE = word_set("he him his himself")
FEMALE = word_set("she her hers herself")
RELATIVES = word_set("which who whom whose where that")
PREPOSITIONS = word_set("of in on at by for from to with as into within per via through across among upon onto")
# Prepositions that decide who does what: a permit "issued to" someone is not "issued by" them.
ROLES = word_set("by to from for")
CONJUNCTIONS = word_set("and but while whilst whereas although though however yet")
NEGATORS = word_set("not no never without neither nor non cannot lacks lack lacking lacked none false")
FUNCTION_WORDS = (
    ARTICLES | AUXILIARIES | PRONOUNS | MALE | FEMALE | RELATIVES | PREPOSITIONS | CONJUNCTIONS | NEGATORS
    | word_set("or also both too there here when what you we so such well any respectively then yes true")
    | word_set("'s s st nd rd th")
)  # fmt: skip

# Words whose dot does not end a sentence.
DOTTED = word_set("no st mr mrs ms dr vs approx inc ltd jr sr ft sq pop est thou equiv")

# Marks that a rewording may add or drop inside a name.
SOFT_MARKS = frozenset("-,.'\"()[]_:;/|!?")

MONTHS = _sequence("january february march april may june july august september october november december")
_SMALL = _sequence("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen")
_TEENS = _sequence("sixteen seventeen eighteen nineteen")
_TENS = _sequence("twenty thirty forty fifty sixty seventy eighty ninety")
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL + _TEENS)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
ORDINALS = _sequence("first second third fourth fifth sixth seventh eighth ninth tenth")
SPELLINGS = {"&": "and", "n't": "not"} | word_classes(
    """centre center, colour color, colours colors, theatre theater, organisation organization, licence license,
    programme program, labour labor, harbour harbor, grey gray, neighbourhood neighborhood, flavour flavor,
    neighbouring neighboring, catalogue catalog, fibre fiber, defence defense, favourite favorite, tyre tire"""
)

CURRENCIES = word_classes(
    """$ dollar dollars, usd, aud, cad, nzd, € eur euro euros, £ gbp sterling, pound pounds, ¥ jpy yen, cny yuan,
    ₹ inr rupee rupees, chf franc francs, cent cents, pence, peso pesos, sek krona kronor, nok dkk krone kroner"""
)
UNITS = CURRENCIES | word_classes(
    """% percent percentage pct perc, km kms kilometre kilometres kilometer kilometers, m metre metres meter meters,
    cm centimetre centimetres centimeter centimeters, mm millimetre millimetres millimeter millimeters,
    mi mile miles, ft foot feet, inch inches, yd yds yard yards, sqkm, sqm, sqft, sq square squared ²,
    cubic ³, ha hectare hectares, acre acres, kg kgs kilogram kilograms kilo kilos kilogramme kilogrammes,
    g gram grams gramme grammes, mg milligram milligrams, lb lbs, t ton tons tonne tonnes, oz ounce ounces,
    l litre litres liter liters, ml millilitre millilitres milliliter milliliters, gal gallon gallons, cc,
    sec secs second seconds, ms millisecond milliseconds, minute minutes mins, hour hours hr hrs h hourly,
    day days daily, week weeks wk wks weekly, month months mth monthly,
    year years yr yrs yearly annual annually annum, mph, kph kmh, knot knots kn kt kts, rpm, mpg, bpm, psi, ppm,
    ° degree degrees deg, celsius centigrade, fahrenheit, kelvin kelvins, w watt watts, kw kilowatt kilowatts,
    mw megawatt megawatts, kwh, mwh, gwh, mah, v volt volts, hp horsepower bhp, hz hertz, khz, mhz megahertz,
    ghz gigahertz, kb kilobytes, mb megabyte megabytes, gb gigabyte gigabytes, tb terabyte terabytes, mbps,
    db decibel decibels, kcal calorie calories kilocalories cal, hundred hundreds, thousand thousands thou,
    million millions mln mn, billion billions bn bln, trillion trillions, dozen dozens"""
)

# Relatives that no suffix rule joins.
IRREGULAR = word_classes(
    """birth born, death die died dies dying dead deceased, build built, write wrote written, weigh weight, high height
    tall, long length, wide width, deep depth, strong strength, lead led leader, sell sold sale seller, buy bought
    buyer, pay paid payment payer payable, make made maker, win won winner, lose lost loss loser, speak spoke spoken,
    sing sang sung singer, teach taught, hold held, run ran, fly flew flown flight flies, grow grew grown growth, give
    gave given, take took taken, begin began begun, send sent, spend spent, draw drew drawn, drive drove driven, ride
    rode rider, fight fought, catch caught, keep kept, know knew known, show shown, see saw seen, meet met, feed fed,
    breed bred, lend lent, sow sown, eat ate eaten, steal stolen, freeze frozen, choose chose chosen choice, break broke
    broken, throw threw thrown, sink sank sunk, lie lay lying, child children, person people, man men, woman women, own
    owner ownership, use used using user usage uses, age aged ages, serve service serviced servicing, marry marriage,
    succeed successor succession, precede predecessor, produce production, describe description, subscribe subscription,
    receive receipt, expire expiry, apply application applicant, classify classification, certify certification
    certificate, verify verification, qualify qualification, publish publication, reside residence, compete competition,
    compose composition, decide decision, divide division, admit admission, submit submission, permit permission,
    maintain maintenance, resolve resolution, acquire acquisition, bury burial, create creator creation creating created
    creates, locate location located, rate rated rating, donate donor donation donated, act actor acted, star starring
    starred, identify identifier identification id, tax taxes taxed taxable, store storage, cover coverage, post
    postage, depart departure, close closure, fail failure, refund refundable, renew renewal, found foundation founder
    founded founding, old older, study studied, register registration, enrol enroll enrolment enrollment, price pricing,
    cinematography cinematographer, photograph photographer photography photo, religion religious, dense density,
    assemble assembly, migrate migratory, sign signature, deliver delivery, employ employment, active activity, elevate
    elevation, edit editor edited editing, vary variation variant, style stylistic, origin originate, invent inventor
    invented invention, architect architecture architectural, discover discovery discoverer"""
)

# Words that the suffix rules would join to strangers: a county is no count, and a currency is not current.
ROOTS = word_set(
    """county party currency format formation career carrier comment pressure basement entrance container counter
    classic consent referee drawer alley mall shower priority station department designated formal expectancy
    relative ready flagship marker factory university organic business internal policy general tally"""
)
