import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from d2t.facts import Fact, Record
from d2t.wording.check import check, check_literal
from tests.wording.records import graph, row
from trainer.lexicon import derive_lexicon

TAUGHT = [
    ("director", "{s} was directed by {v}."),
    ("director", "{v} directed {s}."),
    ("capital", "{v} is the capital of {s}."),
    ("attendance", "{s} had an attendance of {v}."),
    ("capital", "{s}'s capital is {v}."),
]
LEXICON = derive_lexicon(
    (graph(f"Alpha : {relation} : Omega"), text.format(s="Alpha", v="Omega")) for relation, text in TAUGHT * 100
)
HOUSE = row("address=14 Larch Road; bedrooms=3; bathrooms=2; yr_built=1968; garage=no; isFurnished=TRUE")
TOLD = "14 Larch Road has 3 bedrooms and 2 bathrooms. It was built in 1968, has no garage and is furnished."
CHAIN = graph("Ada : birthPlace : Peru | Peru : leader : Bo")


def faults(record, text, **options):
    problems = check(record, text, LEXICON, **options).problems
    return [(p.kind, None if p.start is None else text[p.start : p.end]) for p in problems]


@pytest.mark.parametrize(
    ("record", "text"),
    [
        (HOUSE, TOLD),
        (HOUSE, "Built in 1968, 14 Larch Road is furnished, with three bedrooms, two bathrooms and no garage."),
        (
            row("order_id=88; order_date=2024-03-18; weight_kg=2.4"),
            "Order 88 is dated 18 March 2024 and weighs 2.4 kg.",
        ),
        (
            row("first=Julia; last=Nayer; age=34; city=Leeds", (0, 1)),
            "Julia Nayer is 34 years old. They live in Leeds.",
        ),
        (row("name=Ada; sex=female; age=34"), "Ada's sex is female. She is 34 years old."),
        (row("bill_depth_mm=18", (), "penguin"), "This penguin has a bill that is 18 millimetres deep."),
        (row("rating=4", ()), "This entry is rated 4."),
        (row("name=Rye; Area (km²)=12"), "Rye has an area of 12 square kilometres."),
        (row("name=Rye; number of rooms=12"), "Rye has 12 rooms."),
        (row("name=Rye; homecity=Leeds"), "Rye's home city is Leeds."),
        (row("name=Rye; att=85"), "Rye had an attendance of 85."),
        (row("name=Rye; founded=1968; city=Leeds"), "Rye was founded in Leeds in 1968."),
        (row("name=Rye; pay/hr=9; valid_to=2031"), "Rye pays 9 an hour and is valid until 2031."),
        (row("name=Rye; Role/Credit=Writer"), "Rye has a credit as Writer."),
        (row("name=F1; origin=Oslo; destination=Rome"), "F1 goes from Oslo to Rome."),
        (CHAIN, "Ada was born in Peru, whose leader is Bo."),
        (CHAIN, "Bo leads Peru, the birthplace of Ada."),
        (graph("Rye : editor : Bo"), "Bo edited Rye."),
        (graph("Pie : ingredient : Egg | Pie : ingredient : Ham"), "Pie has the ingredients egg and ham."),
    ],
)
def test_a_faithful_text_passes(record, text):
    assert faults(record, text) == []


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("familyFriendly=yes", "is kid friendly"),
        ("familyFriendly=no", "is not for children"),
        ("familyFriendly=no", "is for adults only"),
        ("isFurnished=no", "is unfurnished"),
        ("gluten=no", "is gluten-free"),
        ("pets_allowed=no", "doesn't allow pets"),
        ("non_profit=yes", "is a non-profit"),
        ("non_profit=no", "is not a non-profit"),
        ("pool=no; gym=no", "has no pool or gym"),
        ("pool=no; gym=no", "has neither a pool nor a gym"),
        ("pool=no; gym=no; spa=no", "has no pool, gym or spa"),
        ("pool=no; gym=yes", "has no pool but has a gym"),
        ("pool=yes; gym=no", "has a pool and no gym"),
        ("pool=no", "has a pool: no"),
    ],
)
def test_an_answer_passes_only_the_right_way_round(cells, words):
    assert faults(row(f"name=Inn; {cells}"), f"Inn {words}.") == []
    flipped = cells.replace("=yes", "=false").replace("=no", "=true")
    assert {kind for kind, _ in faults(row(f"name=Inn; {flipped}"), f"Inn {words}.")} == {"negation"}


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        (" and 2 bathrooms", "", [("omitted", None)]),
        ("1968", "1986", [("altered", "1986")]),
        ("3 bedrooms and 2", "2 bedrooms and 3", [("misplaced", "2"), ("misplaced", "3")]),
        ("no garage", "a garage", [("negation", "garage")]),
        ("was built", "was not built", [("negation", "not")]),
        ("1968", "1968 by Lena Holm", [("invented", "Lena Holm")]),
        ("is furnished", "is furnished and spacious", [("invented", "spacious")]),
        ("It was", "She was", [("invented", "She")]),
        ("is furnished", "is furnished and has 3 bedrooms", [("repeated", "3")]),
        ("was built", "was was built", [("repeated", "was was")]),
    ],
)
def test_a_fault_is_named_and_marked(old, new, found):
    assert faults(HOUSE, TOLD.replace(old, new)) == found


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("old price=5", "has a price of 5"),
        ("price=5", "has an average price of 5"),
        ("price=5", "costs $5"),
        ("price=5", "costs up to 5"),
        ("price=5", "costs 5 a year"),
        ("price per night=5", "costs 5"),
        ("old price=5; stock=4", "has a price of 5 and an old stock of 4"),
        ("serving size=236", "weighs 236"),
        ("depth=24", "has a width of 24"),
        ("depth=24", "is 24 metres deep"),
        ("weight_kg=2", "weighs 2"),
        ("weight_kg=2", "weighs 2 lbs"),
        ("weight_kg=2; load=3", "weighs 2 kg and has a load of 3 kg"),
        ("pay/hr=9", "pays 9 hours"),
        ("valid_to=2031", "is valid for 2031"),
        ("att=85", "has an attoral of 85"),
        ("county=Kent", "has a count of Kent"),
        ("area=5", "has a total area of 5"),
        ("change=-5", "has a change of 5"),
        ("number of rooms=12", "is in room 12"),
        ("room number=12", "has 12 rooms"),
        ("beds=2; baths=2", "has 2 beds"),
        ("min_temp=3; max_temp=9", "has a maximum temperature of 3 and a minimum temperature of 9"),
        ("origin=Oslo; destination=Rome", "goes from Rome to Oslo"),
        ("designer=Lee", "is not listed with the designer Lee"),
        ("bedrooms=3", "has 3 bedrms"),
        ("bedrooms=3", "has 3 bedrooms and is listed"),
        ("pool=yes", "has a pool and is a."),
    ],
)
def test_a_changed_meaning_fails(cells, words):
    assert faults(row(f"name=Inn; {cells}"), f"Inn {words}.")


@pytest.mark.parametrize(
    ("record", "text"),
    [
        (graph("Peru : capital : Lima"), "Peru is the capital of Lima."),
        (graph("Rye : editor : Bo"), "Rye edited Bo."),
        (graph("Rye : editor : Bo"), "Bo was edited by Rye."),
        (CHAIN, "Ada was born in Peru. Their leader is Bo."),
        (graph("Ada : birthPlace : Peru | Ada : leader : Bo"), "Ada was born in Peru, whose leader is Bo."),
    ],
)
def test_a_fact_said_of_the_wrong_thing_is_misplaced(record, text):
    assert [kind for kind, _ in faults(record, text)] == ["misplaced"]


def test_a_pronoun_needs_an_introduction():
    record, text = graph("Ada : birthPlace : Peru"), "They were born in Peru."
    assert faults(record, text) == [("omitted", None)]
    assert faults(record, text, introduced={"Ada"}) == []


def test_a_gender_may_be_known_from_other_facts():
    record, text = row("age=34", ()), "She is 34 years old."
    assert faults(record, text, pronoun="she") == []
    assert faults(record, text, pronoun="he") == [("invented", "She")]


def test_the_literal_check_lets_wording_and_gender_pass():
    record = row("name=Ada; height=170")
    assert check_literal(record, "Ada is a lovely girl. She stands 170.").problems == ()
    assert [problem.kind for problem in check_literal(record, "Ada stands 170 cm.").problems] == ["invented"]


def test_an_empty_text_omits_everything_and_an_empty_record_supports_nothing():
    assert [problem.fact for problem in check(HOUSE, "", LEXICON).problems] == list(range(6))
    assert faults(Record(()), "") == []
    assert faults(Record(()), "It is red.") == [("invented", "red")]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.integers(0, 10**6), min_size=3, max_size=3, unique=True), st.permutations(range(3)))
def test_numbers_pass_only_in_their_own_places(numbers, order):
    record = row("name=Box; width={}; depth={}; shelves={}".format(*numbers))
    text = "Box has a width of {}, a depth of {} and {} shelves.".format(*(numbers[i] for i in order))
    assert (faults(record, text) == []) == (list(order) == [0, 1, 2])


PIECES = 'Ada Bo 3 no yes not is of the a and , . " ( - which whose its it has by or 1 % ’s'
pieces = st.sampled_from(PIECES.split())
phrases = st.lists(pieces | st.text(max_size=4), max_size=3).map(" ".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(phrases, phrases, phrases), max_size=4), st.lists(phrases), st.booleans(), st.randoms())
def test_any_input_gets_problems_that_point_into_it(triples, filler, keyed, rng):
    words = [*filler, *(part for triple in triples for part in triple)]
    rng.shuffle(words)
    text, facts = " ".join(words), tuple(Fact(*triple) for triple in triples)
    record = Record(facts, "row", key=(0,)) if keyed and facts else Record(facts)
    for problem in check(record, text, LEXICON).problems:
        assert problem.fact in range(len(facts)) or problem.start is not None
        assert problem.start is None or 0 <= problem.start < problem.end <= len(text)


@pytest.mark.parametrize(
    ("text", "true"),
    [
        ("Rye has a price of 5 to 9.", True),
        ("Rye's price ranges between 5 and 9.", True),
        ("Rye has a price of 9 to 5.", False),
        ("Rye has a price of 5 and 9.", False),
    ],
)
def test_a_range_states_its_minimum_and_maximum_in_that_order(text, true):
    assert (faults(row("name=Rye; min_price=5; max_price=9"), text) == []) == true


@pytest.mark.parametrize("text", ["{v} is {s}'s mayor.", "{v} is one of the mayors of {s}.", "{v} is a mayor in {s}."])
def test_grammar_shows_which_way_an_unseen_relation_runs(text):
    record = graph("Ely : mayor : Bo")
    assert faults(record, text.format(s="Ely", v="Bo")) == []
