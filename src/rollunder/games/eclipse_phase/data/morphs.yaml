# Figures from the second printing of Eclipse Phase by Posthuman Studios, LLC
# (https://eclipsephase.com), under the Creative Commons Attribution-NonCommercial-ShareAlike 3.0
# licence (https://creativecommons.org/licenses/by-nc-sa/3.0/), which this file shares.
# Aptitude bonuses are left out: a sheet states its final aptitudes.
# `includes` names the implants that its Speed and Durability have in them already.

- {name: Flat, body: biomorph, durability: 30, healing: none}
- {name: Splicer, body: biomorph, durability: 30}
- {name: Exalt, body: biomorph, durability: 35}
- {name: Menton, body: biomorph, durability: 35}
- {name: Olympian, body: biomorph, durability: 40}
- {name: Sylph, body: biomorph, durability: 35}
- {name: Bouncer, body: biomorph, durability: 35}
- {name: Fury, body: biomorph, durability: 50, speed: 2, includes: [Neurachem 1], armor: [Light bioweave], aliases: [furies]}
- {name: Futura, body: biomorph, durability: 35}
- {name: Ghost, body: biomorph, durability: 45, implants: [Adrenal Boost]}
- {name: Hibernoid, body: biomorph, durability: 35}
- {name: Neotenic, body: biomorph, durability: 30, size: small}
- {name: Remade, body: biomorph, durability: 40}
- {name: Ruster, body: biomorph, durability: 35}
- {name: Neo-avian, body: biomorph, durability: 20, weapons: [{name: beak and claws, kind: melee, skill: unarmed combat, damage: 1d10}], about: It flies.}
- {name: Neo-hominid, body: biomorph, durability: 30}
- {name: Octomorph, body: biomorph, durability: 30, weapons: [{name: beak, kind: melee, skill: unarmed combat, damage: 1d10}], about: It has 8 arms.}
- {name: Pleasure pod, body: pod, durability: 30}
- {name: Worker pod, body: pod, durability: 35}
- {name: Novacrab, body: pod, durability: 40, armor: [Carapace], weapons: [{name: claw, kind: melee, skill: unarmed combat, damage: 2d10}]}
- {name: Case, body: synthmorph, durability: 20, armor: 4/4, movement: [4, 16]}
- {name: Synth, body: synthmorph, durability: 40, armor: 6/6}
- {name: Arachnoid, body: synthmorph, durability: 40, armor: 8/8, movement: [4, 24], implants: [Pneumatic Limbs], about: Thrust 8/40.}
- {name: Dragonfly, body: synthmorph, durability: 25, armor: 2/2, movement: [8, 32], about: Winged.}
- {name: Flexbot, body: synthmorph, durability: 25, armor: 4/4, movement: [4, 16], about: Hover 8/40.}
- {name: Reaper, body: synthmorph, durability: 60, speed: 2, includes: [Reflex Boosters, Structural Enhancement], armor: 16/16, about: Hop 4/20; ionic 12/40; thrust 4/20. Durability includes its structural enhancement.}
- {name: Slitheroid, body: synthmorph, durability: 45, armor: 8/8, movement: [4, 16], about: Rolling 8/32.}
- {name: Swarmanoid, body: synthmorph, durability: 30, movement: [2, 8], swarm: true, about: Hop 4/20; rotor 4/32.}
- {name: Infomorph, body: infomorph, speed: 3}
