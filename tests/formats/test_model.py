"""`Model` against pydantic's `BaseModel`: the same declarations must give the same answers."""

from functools import partial
from types import SimpleNamespace
from typing import Annotated, Any, ClassVar, Literal

import pydantic
import pytest

from rollunder.core.errors import Invalid
from rollunder.encounters.schema import EncounterSchema
from rollunder.formats.checks import Fault, check_of
from rollunder.formats.declarations import Field, Validator, field_validator, model_validator
from rollunder.formats.model import Model
from rollunder.formats.schema import Schema, validate
from rollunder.games.registry import SYSTEMS, game_named


class Strict(pydantic.BaseModel, extra="forbid"):
    pass


OURS = SimpleNamespace(
    Field=Field,
    BeforeValidator=partial(Validator, "before"),
    AfterValidator=partial(Validator, "after"),
    field_validator=field_validator,
    model_validator=model_validator,
)


def declared_with(kit, base):
    whole = Annotated[int, kit.BeforeValidator(lambda value: int(str(value).removesuffix("m")))]

    class Gun(base):
        name: Annotated[str, kit.Field(max_length=5, description="What it is called.")]
        reach: Annotated[whole, kit.Field(ge=1)] | None = kit.Field(None, le=900)
        modes: Annotated[list[Literal["sa", "fa"]], kit.AfterValidator(sorted)] = kit.Field(
            ["sa"], min_length=1
        )

    class Body(base):
        kinds: ClassVar[tuple[str, ...]] = ("pod",)
        start: float = kit.Field(1.0, gt=0, alias="from")
        speed: whole = kit.Field("2m", le=4, validate_default=True)
        armor: str | list[Gun] = "none"
        trail: list[str] = kit.Field(default_factory=list)

        @kit.model_validator(mode="before")
        @classmethod
        def _first(cls, given):
            return given | {"trail": [*given.get("trail", []), f"first in {cls.__name__}"]}

        @kit.model_validator(mode="after")
        def _not_too_fast(self):
            if self.speed > 3 * self.start:
                raise ValueError("too fast")
            self.armor = self.armor or "bare"
            return self

    class Sheet(Body):
        speed: whole = 1
        guns: dict[str, Gun] = kit.Field({}, max_length=2)
        notes: Any = None
        awake: bool = True

        @kit.model_validator(mode="before")
        @classmethod
        def _second(cls, given):
            return given | {"trail": ["second"]}

        @kit.field_validator("notes", mode="wrap")
        @classmethod
        def _wrapped(cls, given, check):
            return [check(given)]

        @kit.field_validator("awake")
        @classmethod
        def _reversed(cls, awake):
            return not awake

    return {"Gun": Gun, "Body": Body, "Sheet": Sheet}


MODELS = declared_with(OURS, Model), declared_with(pydantic, Strict)
GIVEN = [
    {},
    {"from": "2.5", "speed": "4m", "armor": ""},
    {"from": 0},
    {"start": 2},
    {"speed": 4},
    {"speed": "5m", "from": 9},
    {"speed": "fast"},
    {"armor": [{"name": "vest"}]},
    {"armor": 7},
    {"notes": {"any": (1, 2)}, "awake": True},
    {"guns": {"a": {"name": "rifle", "reach": "50m", "modes": ["sa", "fa"]}}},
    {"guns": {"a": {"name": "rifle", "reach": None}}},
    {"guns": {"a": {"name": "carbine", "reach": "0m", "modes": []}}},
    {"guns": {"a": {"reach": "901m", "modes": ["bf"], "odd": 1}}},
    {"guns": {"a": "rifle"}},
    {"guns": {key: {"name": "x"} for key in "abc"}},
]


def our_answer(model, given):
    try:
        checked = validate(model, given)
    except Invalid as fault:
        return fault.path
    stated = checked.model_dump(by_alias=True, only_stated=True)
    return repr(checked), checked.model_fields_set, checked.model_dump(), stated


def pydantics_answer(model, given):
    try:
        checked = model.model_validate(given)
    except pydantic.ValidationError as error:
        path = error.errors()[0]["loc"]
        return path[:-1] if path[-1:] == ("str",) else path  # it names the member of a union
    stated = checked.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)
    return repr(checked), checked.model_fields_set, checked.model_dump(mode="json"), stated


@pytest.mark.parametrize("name", ["Body", "Sheet"])
@pytest.mark.parametrize("given", GIVEN, ids=str)
def test_it_accepts_and_writes_as_pydantic_does_and_finds_the_same_first_fault(name, given):
    ours, theirs = (models[name] for models in MODELS)
    assert our_answer(ours, given) == pydantics_answer(theirs, given)


@pytest.mark.parametrize("annotation", [int, float, str, str | int, int | Literal["none"]], ids=str)
def test_it_converts_plain_values_as_pydantic_does(annotation):
    words = ["", "x", "none", "7", " -07 ", "+3", "2.0", "2.5", ".0", "1e3", "1_0", "inf", "٣"]
    theirs = pydantic.TypeAdapter(annotation).validate_python

    def outcome(check, value):
        try:
            return repr(check(value))
        except (Fault, pydantic.ValidationError):
            return "refused"

    for value in [*words, 7, 2.0, 2.5, float("inf"), True, None, [], {}]:
        assert outcome(check_of(annotation), value) == outcome(theirs, value), value


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"from": "0"}, "from: 0 should be more than 0."),
        ({"from": "far"}, "from: It should be a number."),
        ({"speed": 9}, "too fast"),
        ({"guns": []}, "guns: It should hold keys and values, like {fray: 60}."),
        ({"guns": {"a": 1}}, "a: It should hold keys and values, like {name: Ada}."),
        ({"guns": dict.fromkeys("abc")}, "guns: Its entries are past the limit of 2."),
        ({"guns": {"a": {}}}, "'name' is missing."),
    ],
)
def test_a_fault_is_put_in_words_after_its_key(given, cause):
    with pytest.raises(Invalid) as refused:
        validate(MODELS[0]["Sheet"], given)
    assert refused.value.cause == cause


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_key_of_a_file_can_be_checked_though_no_example_states_it(system):
    def schemas_under(schema):
        return [schema, *(s for inner in schema.__subclasses__() for s in schemas_under(inner))]

    game = game_named(system)
    schemas = schemas_under(Schema)
    assert {EncounterSchema, game.fighter_schema, game.setup_schema} <= set(schemas)
    assert all(callable(key.check) for one in schemas for key in one.model_fields.values())


def test_it_lists_its_keys_as_pydantic_does():
    def listed(model):
        keys = model.model_fields.items()
        return [(name, key.alias, key.description, key.is_required()) for name, key in keys]

    ours, theirs = (models["Sheet"] for models in MODELS)
    assert listed(ours) == listed(theirs)
    assert listed(MODELS[0]["Gun"]) == listed(MODELS[1]["Gun"])


def test_a_default_is_not_shared_between_instances():
    sheet = MODELS[0]["Sheet"]
    sheet().guns["a"] = "changed"
    assert sheet().guns == {}


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (set[int], None),
        (int, pydantic.Field(1, le=4)),
        (Annotated[int, pydantic.Field(le=4)], 1),
    ],
)
def test_a_declaration_that_it_cannot_honour_is_never_ignored(annotation, value):
    model = type("Odd", (Model,), {"__annotations__": {"key": annotation}, "key": value})
    with pytest.raises(TypeError):
        validate(model, {"key": 1})
