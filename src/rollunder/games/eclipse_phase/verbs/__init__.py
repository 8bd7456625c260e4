"""Eclipse Phase's commands. They only read and write words: what an action does is in `rules`."""

from rollunder.games.eclipse_phase.verbs import (
    attacks,
    downtime,
    handing_over,
    sleeves,
    special_actions,
    turns,
)

VERBS = (
    *attacks.VERBS,
    *turns.VERBS,
    *special_actions.VERBS,
    *handing_over.VERBS,
    *downtime.VERBS,
    *sleeves.VERBS,
)
