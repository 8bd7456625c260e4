system: eclipse-phase
title: Team
rules: book
sides:
  Team:
    - name: Bea
      player: true
      morph: Ghost
      body: biomorph
      durability: 45
      armor:
        - {name: Spray armor, energy: 2, kinetic: 2, special: spray}
      skills:
        fray: 55
        spray weapons: 80
        blades: 75
        infiltration: 90
        beam weapons: 70
        hardware: 70
      weapons:
        - name: torch
          kind: spray
          skill: spray weapons
          damage: 3d10
          ap: -4
          against: energy
          modes: [ss]
          ammo: 20
          ranges: [5, 15, 30, 50]
          two_handed: true
          special: ignite
          loaded: 19
        - {name: monofilament sword, kind: melee, skill: blades, damage: 2d10+2, ap: -4}
        - {name: knife, kind: melee, skill: blades, damage: 1d10+2, ap: -1}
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
          against_swarms: 1d10
        - name: freezer
          kind: spray
          skill: spray weapons
          damage: "0"
          ap: 0
          modes: [sa]
          ammo: 20
          ranges: [5, 15, 30, 50]
          two_handed: true
          special: freeze
      implants:
        - name: Adrenal Boost
          aptitudes: {ref: 10}
          ignore_wounds: 1
          triggered: true
      tactics: {style: simple}
      damage: 4
      wounds: 1
      stress: 8
      traumas: 1
      carried_over:
        care: poor
        bandaged: true
        seconds_rested: 3600
        seconds_of_spray: 18000
        seconds_calm: 18000
      first_aid: false
    - name: Cy
      player: true
      tactics: {style: simple}
      morph: Splicer
      body: biomorph
      aptitudes: {wil: 30}
      durability: 30
      armor:
        - {name: Armor vest, energy: 6, kinetic: 6, free_with: Armor clothing}
      skills: {fray: 45, psi assault: 80, unarmed combat: 65, beam weapons: 75, medicine: 80}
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
      sleights:
        - {name: Psychic Stab}
        - {name: Focus, sustained: true}
      totals_in: Futura
