from tests.support import table
from tests.web.playing import RIFLE, agent, skirmish

SPRAY = {"name": "spray", "damage": "1d10", "modes": ["sa"], "against_swarms": "1d10"}


def test_tactics_take_the_weapon_that_thins_a_swarm_and_the_rifle_for_anyone_else():
    ada = agent("Ada", weapons=[RIFLE, SPRAY])
    swarm = {"name": "Bugs", "morph": "Swarmanoid"}
    for foe, weapon in ((swarm, "spray"), (agent("Rex", 1), "rifle")):
        assert (
            f"with the {weapon}"
            in table(skirmish([ada], [foe]), False).play("start", "auto").text()
        )
