# Opponents of Rollunder's own making. Their aptitudes and skills are stand-ins, from no rulebook.
# Their morphs and gear come from the catalog.

- name: Security guard
  about: Stand-in. Paid to stand at a door.
  aliases: [guard]
  morph: Splicer
  skills: {fray: 40, kinetic weapons: 45, clubs: 40, perception: 45}
  armor: [Armor vest]
  weapons: [medium pistol, shock baton]

- name: Street thug
  about: Stand-in. Dangerous in numbers.
  aliases: [thug]
  morph: Flat
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 15, sav: 10, som: 20, wil: 10}
  skills: {fray: 30, kinetic weapons: 30, blades: 40, unarmed combat: 40, perception: 25}
  armor: [Armor clothing]
  weapons: [light pistol, knife]

- name: Police officer
  about: Stand-in. Would rather take you alive.
  morph: Exalt
  aptitudes: {coo: 20, int: 20}
  skills: {fray: 45, beam weapons: 50, kinetic weapons: 45, clubs: 45, perception: 50}
  armor: [Armor vest, Light helmet]
  weapons: [stunner, medium pistol, shock baton]

- name: Pirate
  about: Stand-in. Boards in a vacsuit.
  morph: Bouncer
  aptitudes: {coo: 20, ref: 20}
  skills: {fray: 45, spray weapons: 50, blades: 45, free fall: 60, perception: 40}
  armor: [Light vacsuit]
  weapons: [shredder, vibroblade]

- name: Soldier
  about: Stand-in. Trained and well armed.
  morph: Olympian
  aptitudes: {coo: 20, ref: 20, som: 25}
  skills: {fray: 50, kinetic weapons: 60, throwing weapons: 45, blades: 45, perception: 45}
  armor: [Light body armor, Light helmet]
  weapons: [automatic rifle, knife, {name: frag grenade, ammo: 1}]

- name: Elite mercenary
  about: Stand-in. A match for a whole team.
  aliases: [mercenary]
  morph: Fury
  aptitudes: {coo: 25, int: 20, ref: 25, som: 30, wil: 20}
  skills: {fray: 65, kinetic weapons: 70, blades: 60, freerunning: 55, perception: 55}
  armor: [Heavy body armor, Full helmet]
  weapons: [{name: rail automatic rifle, smartlink: true}, monofilament sword]

- name: Sniper
  about: Stand-in. Best placed far away and hidden.
  morph: Ghost
  aptitudes: {coo: 30, int: 20, ref: 20, som: 20}
  skills: {fray: 45, kinetic weapons: 70, infiltration: 65, perception: 65}
  armor: [Armor clothing, Second skin]
  weapons: [sniper rifle, light pistol]

- name: Rogue async
  about: Stand-in. Gets close, then strikes at the mind.
  aliases: [async]
  morph: Futura
  aptitudes: {int: 20, wil: 30}
  skills: {fray: 45, psi assault: 60, unarmed combat: 45, beam weapons: 35, perception: 50}
  armor: [Armor clothing]
  weapons: [laser pulser, Psychic Stab]

- name: Security drone
  about: Stand-in. Quick, light and cheap.
  aliases: [drone]
  morph: Dragonfly
  aptitudes: {cog: 10, int: 10, ref: 20, sav: 5, som: 10, wil: 10}
  skills: {fray: 40, beam weapons: 40, perception: 50}
  weapons: [laser pulser]

- name: War machine
  about: Stand-in. A reason to run.
  morph: Reaper
  aptitudes: {coo: 20, int: 15, ref: 25, sav: 5, som: 30}
  skills: {fray: 50, kinetic weapons: 60, beam weapons: 60, unarmed combat: 55, perception: 50}
  weapons: [machine gun, particle beam bolter, cyberclaws]
