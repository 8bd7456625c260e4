"""The forgiving base of every schema, and its field types."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, TypeVar

from rollunder.core import limits
from rollunder.core.errors import Invalid, Refusal
from rollunder.core.names import fold, suggestion
from rollunder.core.notation import kept_dice, read_metres, read_number, read_whole
from rollunder.formats.checks import Fault
from rollunder.formats.declarations import Field, Validator, model_validator
from rollunder.formats.model import Model

Checked = TypeVar("Checked", bound=Model)

FLAGS = dict.fromkeys(("true", "yes", "on", "y", "x", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)


def as_key(text: object) -> str:
    """'Wound Threshold' as 'wound_threshold'."""
    return fold(str(text)).replace(" ", "_")


def key_in_words(key: str) -> str:
    """'wound_threshold' as 'wound threshold', which suits a form and is as good in a file."""
    return key.replace("_", " ")


def reader(read: Callable[[Any], Any]) -> Validator:
    """A field's first step. YAML and spreadsheets give text; `read` may raise a `Refusal`."""

    def validate(value: Any) -> Any:
        try:
            return read(value)
        except Refusal as refusal:
            raise ValueError(refusal) from None

    return Validator("before", validate)


def scalar(value: Any) -> str:
    if isinstance(value, dict | list | tuple) or value is None:
        raise Invalid("One value is needed here.")
    return str(value).strip()


def as_list(value: Any) -> Any:
    """Lets one item, or text such as 'sa, bf' or '10/25/40', stand for a list."""
    if isinstance(value, str):
        return [part.strip() for part in re.split(r"[,;/]", value) if part.strip()]
    return value if isinstance(value, list | tuple) else [value]


def _flag(value: Any) -> bool:
    word = fold(scalar(value))
    if word not in FLAGS:
        raise Invalid(f"'{value}' should be true or false.")
    return FLAGS[word]


def _name(value: Any) -> str:
    name = " ".join(unicodedata.normalize("NFC", scalar(value)).split())
    if len(name) > limits.NAME_LENGTH:
        raise Invalid(f"A name is limited to {limits.NAME_LENGTH} characters.")
    if not fold(name) or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Invalid("A name needs a letter or digit, and no control characters.")
    # Double quotes delimit names in commands.
    return re.sub('["“”„]', "'", name)


Whole = Annotated[int, reader(lambda value: read_whole(scalar(value)))]
Figure = Annotated[Whole, Field(ge=0)]
Positive = Annotated[Whole, Field(ge=1)]
Number = Annotated[float, reader(lambda value: read_number(scalar(value)))]
Metres = Annotated[float, reader(lambda value: read_metres(scalar(value))), Field(ge=0)]
Flag = Annotated[bool, reader(_flag)]
Name = Annotated[str, reader(_name)]
Text = Annotated[str, Field(max_length=limits.COMMAND_LENGTH), reader(scalar)]
DiceText = Annotated[str, reader(lambda value: kept_dice(scalar(value)))]
WORD = reader(lambda value: fold(scalar(value)).replace(" ", "-"))
"""For `Annotated[Literal['each-round', ...], WORD]`."""
LIST = reader(as_list)


class Schema(Model):
    """Keys ignore case and spelling of gaps; an unknown one is refused; an empty one is absent."""

    synonyms: ClassVar[dict[str, str]] = {}
    json_schema_extra: ClassVar[dict[str, Any] | None] = None  # what else editors should allow

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        known = [field.alias or name for name, field in cls.model_fields.items()]
        folded: dict[str, Any] = {}
        for written, value in given.items():
            key = cls.synonyms.get(as_key(written), as_key(written))
            if key not in known:
                cause = f"'{written}' is not a key here.{suggestion(key, known)}"
                raise ValueError(Invalid(cause, (str(written),)))
            if key in folded:
                raise ValueError(Invalid(f"'{key}' is given twice.", (str(written),)))
            if value is not None and value != "":
                folded[key] = value
        return folded

    def spec(self) -> dict[str, Any]:
        """What was stated, as JSON values."""
        return self.model_dump(by_alias=True, only_stated=True)


def validate(schema: type[Checked], data: Any) -> Checked:
    """Raises `Invalid` for the first fault. Validators signal one with `ValueError`."""
    try:
        return schema.checked(data)
    except Fault as fault:
        keys = [step for step in fault.path if isinstance(step, str)]
        key = key_in_words(keys[-1]) if keys and not fault.names_its_key else ""
        raise Invalid(f"{key}: {fault.cause}" if key else fault.cause, fault.path) from None
