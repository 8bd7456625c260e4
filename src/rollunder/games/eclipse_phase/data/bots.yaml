# Figures from the second printing of Eclipse Phase by Posthuman Studios, LLC
# (https://eclipsephase.com), under the Creative Commons Attribution-NonCommercial-ShareAlike 3.0
# licence (https://creativecommons.org/licenses/by-nc-sa/3.0/), which this file shares.

# A robot has the book's Bot/Vehicle AI (aptitudes 10, REF 20), with its shell's bonuses added.

- name: Automech
  about: A robot. Wheeled, or vectored thrust.
  morph: synthmorph
  durability: 30
  armor: 4/4
  movement: [4, 8]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 20, sav: 10, som: 10, wil: 10}
  skills: {perception: 40, pilot: 40, 'hardware: electronics': 20}

- name: Creepy
  about: A robot. Walks or hops.
  morph: synthmorph
  durability: 25
  armor: 2/2
  movement: [4, 12]
  aptitudes: {cog: 10, coo: 15, int: 10, ref: 20, sav: 10, som: 10, wil: 10}
  skills: {perception: 40, pilot: 40, 'hardware: electronics': 20}

- name: Dr. Bot
  about: A robot. Wheeled.
  morph: synthmorph
  durability: 40
  movement: [4, 16]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 20, sav: 10, som: 10, wil: 10}
  skills: {perception: 40, pilot: 40, 'hardware: electronics': 20}

- name: Dwarf
  about: A robot. Walks.
  morph: synthmorph
  durability: 150
  armor: 16/12
  movement: [4, 12]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 20, sav: 10, som: 20, wil: 10}
  skills: {perception: 40, pilot: 40, 'hardware: electronics': 20}

- name: Gnat
  about: A robot. Rotor.
  morph: synthmorph
  durability: 25
  armor: 2/2
  movement: [8, 40]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 20, sav: 10, som: 10, wil: 10}
  skills: {perception: 40, pilot: 40, 'hardware: electronics': 20}

- name: Guardian angel
  about: A robot. Rotor.
  morph: synthmorph
  durability: 40
  armor: 14/12
  movement: [8, 40]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 25, sav: 10, som: 10, wil: 10}
  skills: {perception: 40, pilot: 40, 'hardware: electronics': 20}
  implants: [Neurachem 1]
  weapons: [Eelware]

- name: Saucer
  about: A robot. Ionic.
  morph: synthmorph
  durability: 25
  armor: 2/2
  movement: [8, 40]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 20, sav: 10, som: 10, wil: 10}
  skills: {perception: 40, pilot: 40, 'hardware: electronics': 20}

- name: Servitor
  about: A robot. Walks, or wheeled.
  morph: synthmorph
  durability: 30
  armor: 4/4
  movement: [4, 20]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 20, sav: 10, som: 10, wil: 10}
  skills: {perception: 40, pilot: 40, 'hardware: electronics': 20}

- name: Speck
  about: A robot. Winged, or hops. Its size is a stand-in.
  morph: synthmorph
  durability: 5
  movement: [1, 5]
  aptitudes: {cog: 10, coo: 15, int: 10, ref: 25, sav: 10, som: 0, wil: 10}
  skills: {perception: 40, pilot: 40, 'hardware: electronics': 20}
  size: very-small

# The book gives a swarm its Durability and its damage on contact, but no aptitudes, skill or
# movement. Those here are stand-ins.

- name: Disassembler swarm
  about: A swarm. Its aptitudes, skill and movement are stand-ins.
  aliases: [disassemblers]
  morph: synthmorph
  swarm: true
  durability: 50
  movement: [2, 8]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 10, sav: 10, som: 0, wil: 10}
  skills: {unarmed combat: 80}
  weapons:
    - {name: disassemblers, kind: melee, skill: unarmed combat, built_in: true, som_bonus: false,
       damage: 1d10, half_damage: true, judged: armor loses as much as it stopped}

- name: Saboteur swarm
  about: A swarm. Its aptitudes, skill and movement are stand-ins.
  aliases: [saboteurs]
  morph: synthmorph
  swarm: true
  durability: 50
  movement: [2, 8]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 10, sav: 10, som: 0, wil: 10}
  skills: {unarmed combat: 80}
  weapons:
    - {name: saboteurs, kind: melee, skill: unarmed combat, built_in: true, som_bonus: false,
       damage: 1d10, half_damage: true, ap: -100,
       judged: it harms only machines}

- name: Guardian swarm
  about: A swarm. Its aptitudes, skill and movement are stand-ins.
  aliases: [guardians]
  morph: synthmorph
  swarm: true
  durability: 50
  movement: [2, 8]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 10, sav: 10, som: 0, wil: 10}
  skills: {unarmed combat: 80}
  weapons:
    - {name: guardians, kind: melee, skill: unarmed combat, built_in: true, som_bonus: false,
       damage: 1d10, half_damage: true, against_swarms: full,
       judged: it harms only swarms}

- name: Injector swarm
  about: A swarm. Its aptitudes, skill and movement are stand-ins.
  aliases: [injectors]
  morph: synthmorph
  swarm: true
  durability: 50
  movement: [2, 8]
  aptitudes: {cog: 10, coo: 10, int: 10, ref: 10, sav: 10, som: 0, wil: 10}
  skills: {unarmed combat: 80}
  weapons:
    - {name: injectors, kind: melee, skill: unarmed combat, built_in: true, som_bonus: false,
       damage: 1, ap: -100, judged: the drug or toxin that it carries}
