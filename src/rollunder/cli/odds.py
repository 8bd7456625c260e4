"""The work of the command `odds`, which the prompt has too. It needs no parser of flags."""

from __future__ import annotations

from contextlib import closing

from rollunder.analysis.odds import odds_of
from rollunder.cli.analysis_ranking import Ranking, pair_in, rank
from rollunder.cli.output import print_json
from rollunder.core.errors import located
from rollunder.fight.fight import Fight
from rollunder.fight.opening import open_fight


def show_odds_in(
    file: str, words: list[str], by: str = "damage", party: str | None = None, as_json: bool = False
) -> None:
    with (
        closing(open_fight(file, party=party, writable=False, pictured=False)) as fight,
        located(file),
    ):
        show_odds(fight, " ".join(words), by, as_json)


def show_odds(fight: Fight, text: str, by: str = "damage", as_json: bool = False) -> None:
    pair = pair_in(fight, text)
    answer = rank(fight, *pair, by) if pair else odds_of(fight.game, *fight.read(text))
    if as_json:
        print_json(answer.as_json())
        return

    from rollunder.cli import analysis_drawing as drawing

    if isinstance(answer, Ranking):
        drawing.show_ranking(answer, fight.game.name)
    else:
        drawing.show_odds(text, answer, fight.game.name)
