# Morphs and gear come from the catalog. The characters' aptitudes and skills are made up.
system: eclipse-phase
title: The derelict
description: >-
  On a map. A salvage crew crosses the hangar of a dead habitat, whose sentries are dug in at
  the far end. Something with claws wakes behind the crew in round 3.
sides:
  Salvagers:
    - name: Oksana
      player: true
      at: [0, 0]
      morph: Fury
      aptitudes: {coo: 20, ref: 20, som: 25}
      armor: [light body armor]
      skills: {fray: 55, kinetic weapons: 60, blades: 55}
      weapons: [submachine gun, vibroblade]
    - name: Tycho
      player: true
      at: [0, 4]
      morph: Synth
      aptitudes: {coo: 20, int: 20}
      skills: {fray: 40, beam weapons: 60, hardware: 65}
      weapons: [particle beam bolter]
    - name: Pell
      player: true
      at: [-2, -3]
      cover: minor
      morph: Bouncer
      aptitudes: {coo: 20, ref: 20}
      armor: [standard vacsuit]
      skills: {fray: 55, kinetic weapons: 50, freerunning: 70, medicine: 55}
      weapons: [heavy pistol, knife]
  Habitat:
    - name: Sentry
      count: 2
      at: [28, -2]
      cover: moderate
      morph: Synth
      skills: {fray: 30, kinetic weapons: 50}
      weapons: [submachine gun]
    - name: Spotter
      at: [22, 9]
      morph: Dragonfly
      skills: {fray: 50, beam weapons: 45}
      weapons: [laser pulser]
    - name: Stalker
      at: [-14, 6]
      arrives: 3
      morph: Arachnoid
      speed: 2
      aptitudes: {ref: 20, som: 25}
      skills: {fray: 40, unarmed combat: 55}
      weapons: [cyberclaws]
