"""`Model` against pydantic's `BaseModel`: the same declarations must give the same answers."""

from functools import partial
from types import SimpleNamespace
from typing import Annotated, Any, ClassVar, Literal

import pydantic
import pytest

from rollunder.formats.declarations import Field, Validator, field_validator, model_validator
from rollunder.formats.model import Model


class Strict(pydantic.BaseModel, extra="forbid"):
    pass


OURS = SimpleNamespace(
    BaseModel=Model,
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
        start: float = kit.Field(1, gt=0, alias="from")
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

    return {"Body": Body, "Sheet": Sheet}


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
    {"notes": {"any": (1, 2)}, "awake": "yes"},
    {"guns": {"a": {"name": "rifle", "reach": "50m", "modes": ["sa", "fa"]}}},
    {"guns": {"a": {"name": "rifle", "reach": None}}},
    {"guns": {"a": {"name": "carbine", "reach": "0m", "modes": []}}},
    {"guns": {"a": {"reach": "901m", "modes": ["bf"], "odd": 1}}},
    {"guns": {"a": "rifle"}},
    {"guns": {key: {"name": "x"} for key in "abc"}},
]


def answer(model, given):
    try:
        checked = model.model_validate(given)
    except pydantic.ValidationError as error:
        return [(e["type"], e["loc"], e["msg"], e["input"]) for e in error.errors()]
    stated = checked.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)
    return repr(checked), checked.model_fields_set, checked.model_dump(), stated


@pytest.mark.parametrize("name", ["Body", "Sheet"])
@pytest.mark.parametrize("given", GIVEN, ids=str)
def test_it_accepts_refuses_and_writes_as_pydantic_does(name, given):
    ours, theirs = (answer(models[name], given) for models in MODELS)
    assert ours == theirs


def test_it_lists_its_keys_as_pydantic_does():
    def listed(model):
        keys = model.model_fields.items()
        return [(name, key.alias, key.description, key.is_required()) for name, key in keys]

    ours, theirs = (models["Sheet"](guns={"a": {"name": "x"}}) for models in MODELS)
    assert listed(type(ours)) == listed(type(theirs))
    assert listed(type(ours.guns["a"])) == listed(type(theirs.guns["a"]))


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
        (Annotated[str, Validator("before", str), Field(max_length=1)], ""),
    ],
)
def test_a_declaration_that_it_cannot_honour_is_never_ignored(annotation, value):
    model = type("Odd", (Model,), {"__annotations__": {"key": annotation}, "key": value})
    with pytest.raises(TypeError):
        model()
