"""Reads dice that are added, multiplied, halved and bracketed. `notation` tidies the text first."""

from __future__ import annotations

import re

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.core.formula import Formula, of_rolls

_TOKEN = re.compile(r"[0-9]*d[0-9]+|[0-9]+|.", re.DOTALL)


class NotDice(Exception):
    """The text does not follow the grammar at all."""


def evaluate(text: str, written: str) -> Formula:
    """`text` is in lower case with no spaces, and multiplies with x. Refusals quote `written`."""
    reader = _Reader(_TOKEN.findall(text), written)
    formula = reader.sum()
    if reader.tokens:
        raise NotDice
    return formula


class _Reader:
    """A sum is made of products, and a product of dice, numbers and sums in brackets."""

    def __init__(self, tokens: list[str], written: str) -> None:
        self.tokens, self.written = tokens, written

    def _accept(self, *signs: str) -> str:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in signs else ""

    def _refusal(self, why: str) -> Malformed:
        return Malformed(f"'{self.written}' {why}")

    def sum(self) -> Formula:
        total, sign = Formula(), self._accept("+", "-") or "+"
        while sign:
            term = self._product()
            if sign == "-" and term.count:
                raise self._refusal("takes dice away. Only a number can be taken away.")
            total = self._bounded(total.plus(term if sign == "+" else _number(-term.constant)))
            sign = self._accept("+", "-")
        return total

    def _product(self) -> Formula:
        product = self._factor()
        while sign := self._accept("x", "/"):
            other = self._factor()
            product = self._times(product, other) if sign == "x" else self._half(product, other)
        return product

    def _factor(self) -> Formula:
        if self._accept("("):
            inner = self.sum()
            if not self._accept(")"):
                raise NotDice
            return inner
        token = self.tokens.pop(0) if self.tokens else ""
        if re.fullmatch("[0-9]+", token):
            return _number(self._figure(int(token)))
        if not re.fullmatch("[0-9]*d[0-9]+", token):
            raise NotDice
        count, sides = (int(figure or 1) for figure in token.split("d"))
        if sides > limits.SIDES:
            raise self._refusal(f"is past the limit of {limits.SIDES:,} sides on a die.")
        if count < 1 or sides < 1:
            raise self._refusal("needs at least one die with at least one side.")
        return Formula(self._dice(count), sides)

    def _times(self, one: Formula, other: Formula) -> Formula:
        if one.count and other.count:
            raise self._refusal("multiplies dice by dice. Multiply them by a number.")
        dice, factor = (other, one.constant) if other.count else (one, other.constant)
        if dice.count and factor < 1:
            raise self._refusal(f"multiplies dice by {factor}. The least is 1.")
        self._figure(dice.most() * factor)
        rolls = [_scaled(roll, roll.halved, roll.times * factor) for roll in dice.rolls()]
        return of_rolls(rolls, self._figure(dice.constant * factor))

    def _half(self, dice: Formula, divisor: Formula) -> Formula:
        rolls = dice.rolls()
        one_roll = len(rolls) == 1 and not dice.halved and dice.times == 1
        if divisor.count or divisor.constant != 2 or not one_roll or dice.constant % 2:
            raise self._refusal("divides in a way that cannot be rolled. Halve dice like 1d10/2+1.")
        return of_rolls([_scaled(rolls[0], True, 1)], dice.constant // 2)

    def _bounded(self, formula: Formula) -> Formula:
        self._dice(sum(count for roll in formula.rolls() for count, _ in roll.kinds()))
        self._figure(formula.constant)
        self._figure(formula.most() - formula.constant)
        return formula

    def _dice(self, count: int) -> int:
        if count > limits.DICE:
            raise self._refusal(f"is past the limit of {limits.DICE} dice in a roll.")
        return count

    def _figure(self, figure: int) -> int:
        if abs(figure) > limits.FIGURE:
            raise self._refusal(f"is past the limit of {limits.FIGURE:,} for a figure.")
        return figure


def _number(figure: int) -> Formula:
    return Formula(0, 0, figure)


def _scaled(roll: Formula, halved: bool, times: int) -> Formula:
    return Formula(roll.count, roll.sides, 0, halved, times, roll.others)
