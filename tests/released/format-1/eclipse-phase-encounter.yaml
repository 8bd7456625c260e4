system: eclipse-phase
title: "Extraction, by the book"
description: "The book's rules, on a map: Moxie, grenades, a shredder's cone, psi, drugs and implants. The team can open with 'Sable ambush' before 'start'. Sable has an adrenal boost to 'trigger', and Marrow can 'throw frag at Guard 1 timer 1'."
rules: book
sides:
  Firewall:
    - name: Marrow
      player: true
      at: [0, 0]
      morph: Olympian
      body: biomorph
      aptitudes: {coo: 20, ref: 15, som: 25}
      durability: 40
      armor:
        - {name: Light body armor, energy: 10, kinetic: 10}
        - {name: Light helmet, energy: 2, kinetic: 2, stacking: free}
        - {name: Ablative patches, energy: 4, kinetic: 2, stacking: free, special: ablative}
      skills: {fray: 45, kinetic weapons: 60, throwing weapons: 60}
      weapons:
        - name: submachine gun
          kind: kinetic
          skill: kinetic weapons
          damage: 2d10+1
          ap: -7
          modes: [sa, bf, fa]
          ammo: 20
          ranges: [30, 80, 125, 230]
          ammunition: Armor-piercing
          regular: {ammunition: Armor-piercing, ap: "-2", damage: 2d10+3}
        - name: frag grenade
          kind: grenade
          skill: throwing weapons
          damage: 3d10+6
          ap: -4
          against: kinetic
          ammo: 2
          thrown_as: grenade
          area: blast
        - name: concussion grenade
          kind: grenade
          skill: throwing weapons
          damage: 1d10/2
          ap: 0
          against: energy
          ammo: 1
          thrown_as: grenade
          area: uniform
          radius: 10
          special: concussion
      moxie: 2
      implants:
        - name: Hardened Skeleton
          aptitudes: {som: 5}
          durability: 5
      drugs:
        - name: Kick
          aptitudes: {ref: 10}
          speed: 1
          onset: 9
          duration: 7200
      cover: minor
    - name: Sable
      player: true
      at: [2, 5]
      morph: Ghost
      body: biomorph
      aptitudes: {coo: 25, ref: 20, som: 20}
      durability: 45
      armor:
        - {name: Armor clothing, energy: 3, kinetic: 4}
        - {name: Armor vest, energy: 6, kinetic: 6, free_with: Armor clothing}
      skills: {fray: 55, spray weapons: 60, blades: 65, infiltration: 70, freerunning: 65}
      weapons:
        - name: shredder
          kind: spray
          skill: spray weapons
          damage: 2d10+5
          ap: -10
          modes: [sa, bf, fa]
          ammo: 100
          ranges: [10, 40, 70, 100]
        - {name: monofilament sword, kind: melee, skill: blades, damage: 2d10+2, ap: -4}
        - {name: wasp knife, kind: melee, skill: blades, damage: 1d10+2, ap: -1, injects_gas: true}
      moxie: 3
      implants:
        - name: Adrenal Boost
          aptitudes: {ref: 10}
          ignore_wounds: 1
          triggered: true
    - name: Io
      player: true
      at: [1, -4]
      morph: Futura
      body: biomorph
      aptitudes: {int: 20, wil: 30}
      durability: 35
      armor:
        - {name: Armor vest, energy: 6, kinetic: 6, free_with: Armor clothing}
        - {name: Second skin, energy: 1, kinetic: 3, stacking: free}
      skills: {fray: 45, psi assault: 70, unarmed combat: 45, beam weapons: 45, medicine: 60}
      weapons:
        - name: stunner
          kind: beam
          skill: beam weapons
          damage: 1d10/2
          ap: 0
          modes: [sa]
          ammo: 200
          ranges: [10, 25, 40, 60]
          shock: true
          needs_air: true
      moxie: 4
      sleights:
        - {name: Psychic Stab}
        - {name: Psi Shield}
  Security:
    - name: Guard
      count: 3
      at: [18, 0]
      morph: Splicer
      body: biomorph
      durability: 30
      armor:
        - {name: Light body armor, energy: 10, kinetic: 10}
      skills: {fray: 40, kinetic weapons: 55, perception: 50}
      weapons:
        - name: submachine gun
          kind: kinetic
          skill: kinetic weapons
          damage: 2d10+3
          ap: -2
          modes: [sa, bf, fa]
          ammo: 20
          ranges: [30, 80, 125, 230]
      cover: minor
    - name: Warden
      at: [24, -6]
      morph: Fury
      body: biomorph
      aptitudes: {coo: 20, ref: 20, som: 25}
      durability: 50
      speed: 2
      armor:
        - {name: Heavy body armor, energy: 13, kinetic: 13}
        - {name: Light bioweave, energy: 2, kinetic: 3, stacking: natural}
      skills: {fray: 50, beam weapons: 60, throwing weapons: 50, clubs: 55, perception: 60}
      weapons:
        - name: plasma rifle
          kind: beam
          skill: beam weapons
          damage: 3d10+12
          ap: -8
          modes: [ss]
          ammo: 10
          ranges: [20, 50, 100, 300]
          two_handed: true
          cooling: 2
        - {name: shock baton, kind: melee, skill: clubs, damage: 1d10+2, ap: 0, shock: true}
        - name: frag grenade
          kind: grenade
          skill: throwing weapons
          damage: 3d10+6
          ap: -4
          against: kinetic
          ammo: 1
          thrown_as: grenade
          area: blast
      moxie: 1
      traits:
        - {name: Pain Tolerance 1, ignore_wounds: 1}
