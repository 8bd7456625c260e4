import pytest

from rollunder.core.errors import Refusal
from rollunder.encounters.folders import examples, find
from rollunder.encounters.load import load_encounter
from tests.support import encounter, table

TWO = """\
system: eclipse-phase
sides:
  Red:
    - name: Ada
      durability: 30
  Blue:
    - name: Bo
      durability: 30
"""


@pytest.mark.parametrize("name", examples())
def test_an_encounter_that_is_written_reads_back_the_same(name):
    original = encounter(name)
    assert encounter(original.as_yaml()).snapshot().saved == original.snapshot().saved
    assert encounter(original.as_yaml()).as_data() == original.as_data()


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("eclipse-phase", "eclipse-fase", 1, "Did you mean 'eclipse-phase'"),
        ("sides:", "side:", 2, "Did you mean 'sides'"),
        ("durability: 30", "durabilty: 30", 5, "Did you mean 'durability'"),
        ("durability: 30", "durability: lots", 5, "not a number"),
        ("name: Bo", "name: ada", 7, "called 'ada' already"),
        ("name: Bo", "name: Bo\n      count: 500", 7, "500 fighters"),
        ("name: Ada", "name: Ada\n      at: [0, 0]", 8, "Bo needs a place"),
        ("name: Bo", f"name: {'B' * 101}", 7, "100 characters"),
        ("sides:", "rules: bok\nsides:", 2, "Did you mean 'book'"),
        ("sides:", "tactics: {Rad: {morale: 5}}\nsides:", 2, "Did you mean 'Red'"),
        ("sides:", "catalog: mine.yaml\nsides:", 2, "not opened from a folder"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(Refusal) as refusal:
        encounter(TWO.replace(old, new, 1))
    assert (refusal.value.file, refusal.value.line) == ("test.yaml", line)
    assert cause in refusal.value.cause


def test_keys_and_words_ignore_case_and_the_spelling_of_gaps():
    loud = TWO.replace("system: eclipse-phase", "System: Eclipse_Phase").replace(
        "durability: 30", "DURABILITY: 30\n      Wound Threshold: 08"
    )
    assert table(loud)["Bo"].wound_threshold == 8


def test_a_sides_tactics_yield_to_a_fighters_own():
    text = TWO.replace("sides:", "tactics: {blue: {morale: 50, target: nearest}}\nsides:")
    sheet = encounter(text + "      tactics: {morale: 10}\n").sides["Blue"][0]
    assert sheet["tactics"] == {"morale": 10, "target": "nearest"}


def test_copies_stand_a_metre_apart():
    fight = table(
        TWO.replace("durability: 30", "durability: 30\n      at: [5, 0]") + "      count: 2"
    )
    assert (fight["Bo 1"].at, fight["Bo 2"].at) == ([5, 0], [5, 1])


def test_a_fault_in_a_file_of_tables_names_that_file(tmp_path):
    (tmp_path / "mine.yaml").write_text("\nno such table: 1\n", encoding="utf-8")
    text = "tables: mine.yaml\n" + find("showdown").read_text(encoding="utf-8")
    (tmp_path / "fight.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match=r"mine\.yaml, line 2"):
        load_encounter(tmp_path / "fight.yaml")


def test_a_missing_file_gets_the_nearest_example():
    with pytest.raises(Refusal, match="Did you mean 'airlock'"):
        find("airlok")


def test_a_distance_may_carry_its_unit():
    assert encounter("distance: 12,5 m\n" + TWO).distance == 12.5
