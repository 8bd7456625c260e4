# Morphs and gear come from the catalog. The characters' aptitudes and skills are made up.
system: eclipse-phase
title: Extraction, by the book
description: >-
  The book's rules, on a map: Moxie, grenades, a shredder's cone, psi, drugs and implants.
  The team must take the Warden alive. It can open with an ambush before the fight starts. Sable has an adrenal boost to
  trigger, and Marrow can throw a frag grenade on a timer.
rules: book
goals:
  Firewall: {capture: Warden}
sides:
  Firewall:
    - name: Marrow
      player: true
      at: [0, 0]
      cover: minor
      morph: Olympian
      aptitudes: {coo: 20, ref: 15, som: 25}
      moxie: 2
      implants: [Hardened Skeleton]
      drugs: [Kick]
      armor: [light body armor, light helmet, ablative patches]
      skills: {fray: 45, kinetic weapons: 60, throwing weapons: 60}
      weapons:
        - submachine gun (armor-piercing)
        - {name: frag grenade, ammo: 2}
        - concussion grenade
    - name: Sable
      player: true
      at: [2, 5]
      morph: Ghost
      aptitudes: {coo: 25, ref: 20, som: 20}
      moxie: 3
      armor: [armor clothing, armor vest]
      skills: {fray: 55, spray weapons: 60, blades: 65, infiltration: 70, freerunning: 65}
      weapons: [shredder, monofilament sword, wasp knife]
    - name: Io
      player: true
      at: [1, -4]
      morph: Futura
      aptitudes: {int: 20, wil: 30}
      moxie: 4
      sleights: [Psychic Stab, Psi Shield]
      armor: [armor vest, second skin]
      skills: {fray: 45, psi assault: 70, unarmed combat: 45, beam weapons: 45, medicine: 60}
      weapons: [stunner]
  Security:
    - name: Guard
      count: 3
      at: [18, 0]
      cover: minor
      morph: Splicer
      armor: [light body armor]
      skills: {fray: 40, kinetic weapons: 55, perception: 50}
      weapons: [submachine gun]
    - name: Warden
      at: [24, -6]
      cover: moderate
      morph: Fury
      aptitudes: {coo: 20, ref: 20, som: 25}
      moxie: 1
      traits: [Pain Tolerance 1]
      armor: [heavy body armor]
      skills: {fray: 50, beam weapons: 60, throwing weapons: 50, clubs: 55, perception: 60}
      weapons: [plasma rifle, shock baton, frag grenade]
