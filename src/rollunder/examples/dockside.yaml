# Morphs and gear come from the catalog. The characters' aptitudes and skills are made up.
system: eclipse-phase
title: Dockside shakedown
description: >-
  A first fight, with no map. Two sentinels meet a triad collector and her muscle in a
  badly lit cargo bay. Bursts run a pistol dry quickly, and the brute charges.
distance: 12
conditions: [dim]
sides:
  Firewall:
    - name: Imani
      player: true
      morph: Olympian
      aptitudes: {coo: 20, int: 15, ref: 20, som: 25}
      armor: [armor vest]
      skills: {fray: 55, kinetic weapons: 60, blades: 60, freerunning: 60}
      weapons: [heavy pistol, monofilament sword]
    - name: Wren
      player: true
      morph: Exalt
      aptitudes: {cog: 25, coo: 20, int: 20}
      armor: [armor clothing, second skin]
      skills: {fray: 45, beam weapons: 60, infosec: 70, medicine: 50}
      weapons: [laser pulser, stunner]
  Triad:
    - name: Collector
      morph: Splicer
      aptitudes: {int: 20, sav: 25}
      armor: [armor vest]
      skills: {fray: 40, kinetic weapons: 50}
      weapons: [medium pistol]
      tactics: {morale: 30}
    - name: Brute
      morph: Worker pod
      aptitudes: {som: 30}
      armor: [armor clothing]
      skills: {fray: 30, clubs: 50}
      weapons: [shock baton]
    - name: Lookout
      morph: Flat
      skills: {fray: 30, kinetic weapons: 35}
      weapons: [light pistol]
      tactics: {morale: 50}
