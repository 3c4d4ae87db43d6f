import pytest
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from seedpath import SeedingError, content_id
from seedpath.inspect import order_choices, subset, with_content_ids

CITIES = ["Paris", "Lyon", "Nice", "Lille"]


def ids(dataset):
    return [sample.id for sample in dataset]


def questions(names, choices=CITIES, target="A"):
    return [Sample("Capital?", choices, target, id=name) for name in names]


def test_an_id_comes_from_the_input_and_the_choices_in_any_order():
    source = MemoryDataset([Sample("Capital?", CITIES, "A", id=1)], name="cities", location="cities.csv")
    result = with_content_ids(source)
    assert ids(result) == [content_id("Capital?", "Lille", "Lyon", "Nice", "Paris")]
    assert ids(with_content_ids([Sample("Capital?", CITIES[::-1], "D")])) == ids(result)
    assert (ids(source), result.name, result.location) == ([1], "cities", "cities.csv")
    chat = Sample([ChatMessageSystem(content="Be brief."), ChatMessageUser(content="Why?")])
    assert ids(with_content_ids([chat])) == [content_id("Be brief.", "Why?")]


def test_equal_questions_are_refused_until_something_tells_them_apart():
    samples = [Sample("What is shown?", metadata={"image": name}) for name in ("cat", "dog")]
    with pytest.raises(SeedingError, match="number 1 and 2 .* pass a texts function"):
        with_content_ids(samples)
    by_image = with_content_ids(iter(samples), texts=lambda sample: sample.metadata["image"])
    assert ids(by_image) == [content_id("cat"), content_id("dog")]


def test_a_subset_is_the_one_that_typescript_takes():
    # The order of "abcde" under this seed and name is in docs/selection.md.
    assert ids(subset(questions("abcde"), 3, seed=42)) == ids(subset(questions("edcba"), 3, seed=42)) == list("ecb")
    many = questions(range(100, 200))
    assert ids(subset(many, 10, seed=42, name="other")) != ids(subset(many, 10, seed=42))


def test_an_order_of_choices_depends_on_its_own_sample_alone():
    ordered = order_choices(questions(range(100, 300)), seed=42)
    assert {sample.choices["ABCD".index(sample.target)] for sample in ordered} == {"Paris"}
    assert len({tuple(sample.choices) for sample in ordered}) == 24
    assert list(order_choices(questions(range(101, 300), CITIES[::-1], "d"), seed=42)) == list(ordered[1:])
    assert list(order_choices(questions(range(100, 300)), seed=43)) != list(ordered)


def test_targets_follow_equal_choices_long_lists_and_several_answers():
    many = [f"choice {index}" for index in range(30)]
    samples = [*questions("a", ["x", "x", "y"], ["A", "B"]), *questions("b", many, "4"), *questions("c", target="")]
    twins, long, unanswered, free = order_choices([*samples, Sample("Why?", target="Because", id="d")], seed=1)
    assert sorted(twins.target) == ["ABC"[index] for index, choice in enumerate(twins.choices) if choice == "x"]
    assert long.choices[[*"ABCDEFGHIJKLMNOPQRSTUVWXYZ1234"].index(long.target)] == "choice 29"
    assert (unanswered.target, free.target, samples[1].choices) == ("", "Because", many)


@pytest.mark.parametrize("target", ["Paris", "E", "0", ["A", "AB"]])
def test_a_target_that_is_no_choice_is_refused(target):
    with pytest.raises(SeedingError, match="names none of its choices. Use A to D"):
        order_choices(questions("a", target=target), seed=42)


@pytest.mark.parametrize("select", [lambda rows: subset(rows, 1, seed=42), lambda rows: order_choices(rows, seed=42)])
def test_ids_must_be_there_and_differ_and_should_not_be_positions(select):
    for rows, cause in [(questions(["a", None]), "2 has no id"), (questions([7, "7"]), "both have"), ([{}], "Sample")]:
        with pytest.raises(SeedingError, match=cause):
            select(rows)
    with pytest.warns(UserWarning, match="numbered by position"):
        select(questions([1, 2, 3]))
