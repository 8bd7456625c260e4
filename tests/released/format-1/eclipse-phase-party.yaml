system: eclipse-phase
title: Firewall
rules: book
sides:
  Firewall:
    - name: Marrow
      player: true
      notes: Limps
      morph: Olympian
      body: biomorph
      aptitudes: {coo: 20, ref: 15, som: 25}
      durability: 40
      armor:
        - {name: Light body armor, energy: 10, kinetic: 10}
        - {name: Light helmet, energy: 2, kinetic: 2, stacking: free}
        - name: Ablative patches
          energy: 4
          kinetic: 2
          stacking: free
          special: ablative
          used: 2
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
          loaded: 11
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
      damage: 21
      wounds: 2
      moxie_spent: 2
      drugs:
        - name: Kick
          aptitudes: {ref: 10}
          speed: 1
          onset: 9
          duration: 7200
          taken: 12
    - name: Sable
      player: true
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
          loaded: 94
        - {name: monofilament sword, kind: melee, skill: blades, damage: 2d10+2, ap: -4}
        - {name: wasp knife, kind: melee, skill: blades, damage: 1d10+2, ap: -1, injects_gas: true}
      moxie: 3
      implants:
        - name: Adrenal Boost
          aptitudes: {ref: 10}
          ignore_wounds: 1
          triggered: true
      damage: 32
      wounds: 3
      moxie_spent: 1
    - name: Io
      player: true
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
      damage: 46
      wounds: 6
      moxie_spent: 2
