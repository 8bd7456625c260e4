"""A sheet in a fight saved by the first release goes on giving the figures that it gave then."""

from rollunder.games.eclipse_phase.rules.boosts import Boost
from rollunder.games.eclipse_phase.rules.skills import Abilities
from rollunder.games.eclipse_phase.saved import SAVED

PISTOLS = "kinetic weapons (pistols)"


def pistol_skill(edition):
    sheet = {
        "aptitudes": {"coo": 20},
        "skills": {"kinetic weapons": 60},
        "implants": [{"name": "Steady", "aptitudes": {"coo": 5}, "skills": {"kinetic": 10}}],
        "weapons": [{"name": "pistol", "skill": PISTOLS}],
    }
    sheet = SAVED.upgraded(sheet, edition)
    return Abilities(sheet, [Boost(spec) for spec in sheet["implants"]]).skill(PISTOLS).total


def test_an_unlisted_specialization_uses_its_skill_and_the_bonuses_to_that():
    assert pistol_skill(SAVED.edition) == 60 + 5 + 10


def test_in_an_old_fight_an_unlisted_specialization_still_uses_the_aptitude():
    assert pistol_skill(1) == 20 + 5
