# Figures from the second printing of Eclipse Phase by Posthuman Studios, LLC
# (https://eclipsephase.com), under the Creative Commons Attribution-NonCommercial-ShareAlike 3.0
# licence (https://creativecommons.org/licenses/by-nc-sa/3.0/), which this file shares.
# Only a sheet with an `ego` takes the figures on an entry's second line.
# `includes` names the implants that its Speed and Durability have in them already.

- {name: Flat, body: biomorph, durability: 30, healing: none,
   aptitude_maximum: 20}
- {name: Splicer, body: biomorph, durability: 30,
   free_bonus: {choices: 1}, aptitude_maximum: 25}
- {name: Exalt, body: biomorph, durability: 35,
   morph_bonus: {cog: 5}, free_bonus: {choices: 3, only_others: true}, aptitude_maximum: 30}
- {name: Menton, body: biomorph, durability: 35,
   morph_bonus: {cog: 10, int: 5, wil: 5}, free_bonus: {choices: 1}, aptitude_maximum: 30}
- {name: Olympian, body: biomorph, durability: 40,
   morph_bonus: {coo: 5, ref: 5, som: 10}, free_bonus: {choices: 1, only_others: true}, aptitude_maximum: 30}
- {name: Sylph, body: biomorph, durability: 35,
   morph_bonus: {coo: 5, sav: 10}, free_bonus: {choices: 1, only_others: true}, aptitude_maximum: 30}
- {name: Bouncer, body: biomorph, durability: 35, implants: [Oxygen Reserve],
   morph_bonus: {coo: 5, som: 5}, free_bonus: {choices: 1}, aptitude_maximum: 30}
- {name: Fury, body: biomorph, durability: 50, speed: 2, includes: [Neurachem 1], implants: [Toxin Filters], armor: [Light bioweave], aliases: [furies],
   morph_bonus: {coo: 5, ref: 5, som: 10, wil: 5}, free_bonus: {choices: 1}, aptitude_maximum: 30}
- {name: Futura, body: biomorph, durability: 35,
   morph_bonus: {cog: 5, sav: 5, wil: 10}, free_bonus: {choices: 1, only_others: true}, aptitude_maximum: 30}
- {name: Ghost, body: biomorph, durability: 45, implants: [Adrenal Boost],
   morph_bonus: {coo: 10, ref: 5, som: 5, wil: 5}, free_bonus: {choices: 1}, aptitude_maximum: 30}
- {name: Hibernoid, body: biomorph, durability: 35,
   morph_bonus: {int: 5}, free_bonus: {choices: 1}, aptitude_maximum: 25}
- {name: Neotenic, body: biomorph, durability: 30, size: small,
   morph_bonus: {coo: 5, int: 5, ref: 5}, free_bonus: {choices: 1}, aptitude_maximum: {cog: 30, coo: 30, int: 30, ref: 30, sav: 30, som: 20, wil: 30}}
- {name: Remade, body: biomorph, durability: 40, implants: [Enhanced Respiration, Toxin Filters],
   morph_bonus: {cog: 10, sav: 5, som: 10}, free_bonus: {choices: 2, only_others: true}, aptitude_maximum: 40}
- {name: Ruster, body: biomorph, durability: 35, implants: [Enhanced Respiration],
   morph_bonus: {som: 5}, free_bonus: {choices: 1}, aptitude_maximum: 25}
- {name: Neo-avian, body: biomorph, durability: 20, weapons: [{name: beak and claws, kind: melee, skill: unarmed combat, damage: 1d10}], flies: true, about: It flies.,
   morph_bonus: {int: 5, ref: 10}, free_bonus: {choices: 1, only_others: true}, aptitude_maximum: {cog: 25, coo: 25, int: 25, ref: 25, sav: 25, som: 20, wil: 25}}
- {name: Neo-hominid, body: biomorph, durability: 30,
   morph_bonus: {coo: 5, int: 5, som: 5}, free_bonus: {choices: 1, only_others: true}, aptitude_maximum: 25, morph_skills: {climbing: 10}}
- {name: Octomorph, body: biomorph, durability: 30, weapons: [{name: beak, kind: melee, skill: unarmed combat, damage: 1d10}], about: It has 8 arms.,
   morph_bonus: {coo: 5, int: 5}, free_bonus: {choices: 1, only_others: true}, aptitude_maximum: 30, morph_skills: {climbing: 10, swimming: 30}}
- {name: Pleasure pod, body: pod, durability: 30,
   morph_bonus: {int: 5, sav: 5}, free_bonus: {choices: 1}, aptitude_maximum: 30}
- {name: Worker pod, body: pod, durability: 35,
   morph_bonus: {som: 10}, free_bonus: {choices: 1}, aptitude_maximum: 30}
- {name: Novacrab, body: pod, durability: 40, implants: [Enhanced Respiration, Gills, Oxygen Reserve, Vacuum Sealing], armor: [Carapace], weapons: [{name: claw, kind: melee, skill: unarmed combat, damage: 2d10}],
   morph_bonus: {som: 10}, free_bonus: {choices: 2, only_others: true}, aptitude_maximum: 30}
- {name: Case, body: synthmorph, durability: 20, armor: 4/4, movement: [4, 16],
   free_bonus: {choices: 1, worth: -5}, aptitude_maximum: 20}
- {name: Synth, body: synthmorph, durability: 40, armor: 6/6,
   morph_bonus: {som: 5}, free_bonus: {choices: 1, only_others: true}, aptitude_maximum: 30}
- {name: Arachnoid, body: synthmorph, durability: 40, armor: 8/8, movement: [4, 24], implants: [Pneumatic Limbs], flies: true, about: Thrust 8/40.,
   morph_bonus: {coo: 5, som: 10}, aptitude_maximum: 30}
- {name: Dragonfly, body: synthmorph, durability: 25, armor: 2/2, movement: [8, 32], flies: true, about: Winged.,
   morph_bonus: {ref: 5}, aptitude_maximum: {cog: 30, coo: 30, int: 30, ref: 30, sav: 30, som: 20, wil: 30}}
- {name: Flexbot, body: synthmorph, durability: 25, armor: 4/4, movement: [4, 16], flies: true, about: Hover 8/40.,
   aptitude_maximum: 30}
- {name: Reaper, body: synthmorph, durability: 60, speed: 2, includes: [Reflex Boosters, Structural Enhancement], armor: 16/16, flies: true, about: Hop 4/20; ionic 12/40; thrust 4/20. Durability includes its structural enhancement.,
   morph_bonus: {coo: 5, ref: 10, som: 10}, aptitude_maximum: 40}
- {name: Slitheroid, body: synthmorph, durability: 45, armor: 8/8, movement: [4, 16], about: Rolling 8/32.,
   morph_bonus: {coo: 5, som: 5}, free_bonus: {choices: 1, only_others: true}, aptitude_maximum: 30}
- {name: Swarmanoid, body: synthmorph, durability: 30, movement: [2, 8], swarm: true, flies: true, about: Hop 4/20; rotor 4/32.,
   aptitude_maximum: 30}
- {name: Infomorph, body: infomorph, speed: 3,
   aptitude_maximum: 40}
