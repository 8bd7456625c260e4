system: eclipse-phase
sides:
  Team:
    - name: Ash
      player: true
      at: [0, 0]
      morph: Olympian
      moxie: 2
      drugs: [Kick]
      armor: [light body armor, ablative patches]
      skills: {fray: 45, kinetic weapons: 70, throwing weapons: 60, unarmed combat: 80, freerunning: 60}
      weapons: [submachine gun (zero), {name: frag grenade, ammo: 9}, rail heavy pistol]
    - name: Bea
      player: true
      at: [2, 5]
      morph: Ghost
      armor: [spray armor]
      skills: {fray: 55, spray weapons: 80, blades: 75, infiltration: 90, beam weapons: 70, hardware: 70}
      weapons: [torch, monofilament sword, knife, plasma rifle, freezer]
    - name: Cy
      player: true
      at: [1, -3]
      morph: Futura
      aptitudes: {wil: 30}
      sleights: [Psychic Stab, {name: Focus, sustained: true}]
      armor: [armor vest]
      skills: {fray: 45, psi assault: 80, unarmed combat: 65, beam weapons: 75, medicine: 80}
      weapons: [stunner]
  Foes:
    - name: Dax
      at: [6, 0]
      cover: minor
      morph: Splicer
      armor: [heavy body armor]
      skills: {fray: 30, kinetic weapons: 55, throwing weapons: 50}
      weapons: [automatic rifle]
      tactics: {order: shoot with automatic rifle burst, target: nearest}
    - name: Eve
      at: [4, 4]
      morph: Fury
      armor: [heavy body armor]
      skills: {fray: 40, beam weapons: 60, clubs: 65}
      weapons: [laser pulser, shock baton]
      tactics: {morale: 20}
    - name: Fen
      at: [9, -3]
      morph: Synth
      skills: {fray: 25, seeker weapons: 50, spray weapons: 50}
      weapons: [seeker pistol, shredder]
      tactics: {style: random}
    - {name: Gil, stock: security guard, at: [20, 3], arrives: 2, tactics: {target: weakest}}
