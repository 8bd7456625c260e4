# Figures from the second printing of Eclipse Phase by Posthuman Studios, LLC
# (https://eclipsephase.com), under the Creative Commons Attribution-NonCommercial-ShareAlike 3.0
# licence (https://creativecommons.org/licenses/by-nc-sa/3.0/), which this file shares.

weapons:
  - {name: Diamond axe, kind: melee, skill: blades, damage: 2d10+3, ap: -3, two_handed: true}
  - {name: Flex cutter, kind: melee, skill: blades, damage: 1d10+3, ap: -1}
  - {name: Knife, kind: melee, skill: blades, damage: 1d10+2, ap: -1, aliases: [knives]}
  - {name: Monofilament sword, kind: melee, skill: blades, damage: 2d10+2, ap: -4}
  - {name: Vibroblade, kind: melee, skill: blades, damage: 2d10, ap: -2, saws: true}
  - {name: Wasp knife, kind: melee, skill: blades, damage: 1d10+2, ap: -1, injects_gas: true}
  - {name: Club, kind: melee, skill: clubs, damage: 1d10+2, ap: 0}
  - {name: Extendable baton, kind: melee, skill: clubs, damage: 1d10+2, ap: 0}
  - {name: Shock baton, kind: melee, skill: clubs, damage: 1d10+2, ap: 0, shock: true}
  - {name: Monowire garrote, kind: melee, skill: exotic melee weapon, damage: 3d10, ap: -8, som_bonus: false}
  - {name: Bioware claws, kind: melee, skill: unarmed combat, damage: 1d10+1, ap: -1, built_in: true}
  - {name: Cyberclaws, kind: melee, skill: unarmed combat, damage: 1d10+3, ap: -2, built_in: true, aliases: [cyber claws]}
  - {name: Densiplast gloves, kind: melee, skill: unarmed combat, damage: 1d10+2, ap: 0}
  - {name: Eelware, kind: melee, skill: unarmed combat, damage: 0, ap: 0, som_bonus: false, shock: true, built_in: true}
  - {name: Shock gloves, kind: melee, skill: unarmed combat, damage: 1d10, ap: 0, shock: true}
  - {name: Unarmed, kind: melee, skill: unarmed combat, damage: 1d10, ap: 0, about: Everyone has it without listing it.}

  - {name: Light pistol, kind: kinetic, skill: kinetic weapons, damage: 2d10, ap: 0, modes: [sa, bf, fa], ammo: 10, ranges: [10, 25, 40, 60]}
  - {name: Medium pistol, kind: kinetic, skill: kinetic weapons, damage: 2d10+2, ap: -2, modes: [sa, bf, fa], ammo: 12, ranges: [10, 30, 50, 70]}
  - {name: Heavy pistol, kind: kinetic, skill: kinetic weapons, damage: 2d10+4, ap: -4, modes: [sa, bf, fa], ammo: 16, ranges: [10, 35, 60, 80]}
  - {name: Submachine gun, kind: kinetic, skill: kinetic weapons, damage: 2d10+3, ap: -2, modes: [sa, bf, fa], ammo: 20, ranges: [30, 80, 125, 230], aliases: [SMG, sub machine gun, submachinegun]}
  - {name: Automatic rifle, kind: kinetic, skill: kinetic weapons, damage: 2d10+6, ap: -6, modes: [sa, bf, fa], ammo: 30, ranges: [150, 250, 500, 900], two_handed: true, aliases: [assault rifle, automatic assault rifle]}
  - {name: Sniper rifle, kind: kinetic, skill: kinetic weapons, damage: 2d10+10, ap: -12, modes: [sa], ammo: 40, ranges: [180, 400, 1100, 2300], two_handed: true}
  - {name: Machine gun, kind: kinetic, skill: kinetic weapons, damage: 2d10+6, ap: -6, modes: [bf, fa], ammo: 50, ranges: [100, 400, 1000, 2000], two_handed: true, aliases: [machinegun]}

  # A railgun reaches half as far again, rounded up here.
  - {name: Rail light pistol, kind: kinetic, skill: kinetic weapons, damage: 2d10+2, ap: -3, modes: [sa, bf, fa], ammo: 10, ranges: [15, 38, 60, 90], battery: 200, takes: [regular, armor-piercing], aliases: [light pistol railgun]}
  - {name: Rail medium pistol, kind: kinetic, skill: kinetic weapons, damage: 2d10+4, ap: -5, modes: [sa, bf, fa], ammo: 12, ranges: [15, 45, 75, 105], battery: 200, takes: [regular, armor-piercing], aliases: [medium pistol railgun]}
  - {name: Rail heavy pistol, kind: kinetic, skill: kinetic weapons, damage: 2d10+6, ap: -7, modes: [sa, bf, fa], ammo: 16, ranges: [15, 53, 90, 120], battery: 200, takes: [regular, armor-piercing], aliases: [heavy pistol railgun]}
  - {name: Rail submachine gun, kind: kinetic, skill: kinetic weapons, damage: 2d10+5, ap: -5, modes: [sa, bf, fa], ammo: 20, ranges: [45, 120, 188, 345], battery: 200, takes: [regular, armor-piercing], aliases: [submachine gun railgun, rail SMG, SMG railgun]}
  - {name: Rail automatic rifle, kind: kinetic, skill: kinetic weapons, damage: 2d10+8, ap: -9, modes: [sa, bf, fa], ammo: 30, ranges: [225, 375, 750, 1350], two_handed: true, battery: 200, takes: [regular, armor-piercing], aliases: [automatic rifle railgun, rail assault rifle, assault rifle railgun]}
  - {name: Rail sniper rifle, kind: kinetic, skill: kinetic weapons, damage: 2d10+12, ap: -15, modes: [sa], ammo: 40, ranges: [270, 600, 1650, 3450], two_handed: true, battery: 200, takes: [regular, armor-piercing], aliases: [sniper rifle railgun]}
  - {name: Rail machine gun, kind: kinetic, skill: kinetic weapons, damage: 2d10+8, ap: -9, modes: [bf, fa], ammo: 50, ranges: [150, 600, 1500, 3000], two_handed: true, battery: 200, takes: [regular, armor-piercing], aliases: [machine gun railgun, rail machinegun, machinegun railgun]}

  - {name: Cybernetic hand laser, kind: beam, skill: beam weapons, damage: 2d10, ap: 0, modes: [sa], ammo: 50, ranges: [30, 80, 125, 230], built_in: true, aliases: [hand laser]}
  - {name: Laser pulser, kind: beam, skill: beam weapons, damage: 2d10, ap: 0, modes: [sa], ammo: 100, ranges: [30, 100, 150, 250], pulse: true, aliases: [pulser]}
  - {name: Laser pulser stun, kind: beam, skill: beam weapons, damage: 1d10, ap: 0, modes: [ss], ranges: [30, 100, 150, 250], pulse: true, special: stun, area: uniform, radius: 1, setting_of: Laser pulser, aliases: [laser pulser stun mode]}
  - {name: Microwave agonizer, kind: beam, skill: beam weapons, damage: 0, ap: 0, modes: [sa], ammo: 100, ranges: [5, 15, 30, 50], special: agony, aliases: [agonizer]}
  - {name: Agonizer roast, kind: beam, skill: beam weapons, damage: 2d10, ap: -5, modes: [sa], ammo: 50, ranges: [5, 15, 30, 50], special: agony, setting_of: Microwave agonizer, aliases: [microwave agonizer roast, microwave agonizer roast mode]}
  - {name: Particle beam bolter, kind: beam, skill: beam weapons, damage: 2d10+4, ap: -2, modes: [sa], ammo: 50, ranges: [30, 100, 150, 300], two_handed: true, aliases: [bolter]}
  - {name: Plasma rifle, kind: beam, skill: beam weapons, damage: 3d10+12, ap: -8, modes: [ss], ammo: 10, ranges: [20, 50, 100, 300], two_handed: true, cooling: 2, against_swarms: 1d10}
  - {name: Stunner, kind: beam, skill: beam weapons, damage: 1d10/2, ap: 0, modes: [sa], ammo: 200, ranges: [10, 25, 40, 60], shock: true, needs_air: true}

  - {name: Shard pistol, kind: spray, skill: spray weapons, damage: 1d10+6, ap: -10, modes: [sa, bf, fa], ammo: 100, ranges: [10, 30, 50, 70]}
  - {name: Shredder, kind: spray, skill: spray weapons, damage: 2d10+5, ap: -10, modes: [sa, bf, fa], ammo: 100, ranges: [10, 40, 70, 100]}
  - {name: Torch, kind: spray, skill: spray weapons, damage: 3d10, ap: -4, modes: [ss], ammo: 20, ranges: [5, 15, 30, 50], against: energy, two_handed: true, special: ignite}
  - {name: Freezer, kind: spray, skill: spray weapons, damage: 0, ap: 0, modes: [sa], ammo: 20, ranges: [5, 15, 30, 50], two_handed: true, special: freeze}
  - {name: Buzzer, kind: spray, skill: spray weapons, damage: 0, ap: 0, modes: [ss], ammo: 3, ranges: [5, 15, 30, 50], two_handed: true, judged: its payload of nanobots}
  - {name: Sprayer, kind: spray, skill: spray weapons, damage: 0, ap: 0, modes: [sa], ammo: 20, ranges: [5, 15, 30, 50], two_handed: true, judged: its chemical payload}

  # A launcher takes its damage from its ammunition, which is high-explosive unless stated.
  - {name: Disposable launcher, kind: seeker, skill: seeker weapons, fires: standard missile, modes: [ss], ammo: 1, aliases: [disposable seeker launcher]}
  - {name: Seeker armband, kind: seeker, skill: seeker weapons, fires: micromissile, modes: [ss], ammo: 4}
  - {name: Seeker pistol, kind: seeker, skill: seeker weapons, fires: micromissile, modes: [sa], ammo: 8}
  - {name: Seeker rifle, kind: seeker, skill: seeker weapons, fires: micromissile, modes: [sa], ammo: 12, aliases: [seeker rifle micromissile]}
  - {name: Minimissile seeker rifle, kind: seeker, skill: seeker weapons, fires: minimissile, modes: [sa], ammo: 6}
  - {name: Underbarrel seeker, kind: seeker, skill: seeker weapons, fires: micromissile, modes: [sa], ammo: 6}

  - {name: Thrown knife, kind: thrown, skill: throwing weapons, damage: 1d10+2, ap: -1, thrown_as: blade, ammo: 1, aliases: [throwing knife, throwing knives, thrown knives, thrown blade]}
  - {name: Psychic Stab, kind: psi, skill: psi assault, damage: 1d10, stab: true, sleight_range: touch, strain: 0}

ammunition:
  - {name: Regular, aliases: [standard]}
  - {name: Armor-piercing, ap: -5, damage: -2, aliases: [AP, armorpiercing]}
  - {name: Bug, ap: +1, damage: -1d10, judged: it plants a bug}
  - {name: Capsule, ap: +1, damage: half, judged: its payload, payload_needs_damage: true}
  - {name: Flux, about: "As regular. Load plastic for its other setting."}
  - {name: Hollow-point, ap: +2, damage: +1d10, aliases: [hollowpoint, HP]}
  - {name: Jammer, damage: none, judged: it jams the target's radio}
  - {name: Plastic, damage: half, doubles_armor: true}
  - {name: Reactive, ap: -2, damage: +2}
  - {name: Reactive armor-piercing, ap: -6, damage: -1, aliases: [RAP]}
  - {name: Splash, damage: none, judged: its payload}
  - {name: Zap, ap: +2, damage: half, shock: true}
  - {name: Accushot, kind: smart, ignores_range: true}
  - {name: Biter, kind: smart-alone, damage: +1d10}
  - {name: Flayer, kind: smart-alone, damage: +2}
  - {name: Homing, kind: smart, modifier: +10, needs_smartlink: true}
  - {name: Laser-guided, kind: smart, modifier: +10, needs_smartlink: true}
  - {name: Proximity, kind: smart-alone, ap: -1, damage: +2, proximity: true}
  - {name: Zero, kind: smart, zeroes: true}

  # Each warhead is also among the weapons, as a grenade and a minigrenade.
  - {name: Concussion, kind: warhead, damage: 1d10/2, against: energy, area: uniform, radius: 10, special: concussion}
  - {name: Frag, kind: warhead, damage: 3d10+6, ap: -4, against: kinetic, area: blast, aliases: [fragmentation]}
  - {name: High-explosive, kind: warhead, damage: 3d10+10, against: energy, area: blast, aliases: [HE]}
  - {name: HEAP, kind: warhead, damage: 3d10+12, ap: -8, against: kinetic, area: blast, falloff: 4, missiles_only: true, aliases: [high-explosive armor-piercing]}
  - {name: Overload, kind: warhead, damage: 1d10/2, doubles_armor: true, against: kinetic, area: uniform, radius: 10, special: overload}
  - {name: Plasmaburst, kind: warhead, damage: 3d10+10, ap: -6, against: energy, area: blast, against_swarms: full}
  - {name: Thermobaric, kind: warhead, damage: 3d10+5, ap: -10, against: energy, area: uniform, radius: 10, about: "Its radius is a stand-in, from a fan database."}
  - {name: EMP, kind: warhead, area: uniform, radius: 50, against_swarms: emp, judged: radio ranges fall to a tenth}
  - {name: Gas, kind: warhead, area: uniform, judged: its cloud of gas or smoke, aliases: [smoke, gas/smoke]}
  - {name: Splash warhead, kind: warhead, area: uniform, radius: 10, judged: its payload}

sizes:
  minigrenade: {drops_a_die: true, radius: 0.5}
  grenade: {radius: 1}
  micromissile: {drops_a_die: true, radius: 0.5, min_range: 5, ranges: [70, 180, 600, 2000]}
  minimissile: {radius: 1, min_range: 5, ranges: [150, 300, 1000, 3000]}
  standard missile: {double_damage: true, radius: 2, min_range: 5, ranges: [300, 1000, 3000, 10000]}

armor:
  - {name: Armor clothing, energy: 3, kinetic: 4, aliases: [armored clothing]}
  - {name: Armor vest, energy: 6, kinetic: 6, free_with: Armor clothing, aliases: [armored vest]}
  - {name: Light body armor, energy: 10, kinetic: 10}
  - {name: Heavy body armor, energy: 13, kinetic: 13}
  - {name: Crash suit, energy: 3, kinetic: 4, aliases: [crash suit off]}
  - {name: Crash suit on, energy: 4, kinetic: 6, aliases: [active crash suit]}
  - {name: Smart vac clothing, energy: 2, kinetic: 4}
  - {name: Light vacsuit, energy: 5, kinetic: 5}
  - {name: Standard vacsuit, energy: 7, kinetic: 7}
  - {name: Hard suit, energy: 15, kinetic: 15, aliases: [hardsuit]}
  - {name: Spray armor, energy: 2, kinetic: 2, special: spray}
  - {name: Second skin, energy: 1, kinetic: 3, stacking: free}
  - {name: Smart skin, energy: 3, kinetic: 2, stacking: free}
  - {name: Light helmet, energy: 2, kinetic: 2, stacking: free}
  - {name: Full helmet, energy: 3, kinetic: 3, stacking: free}
  - {name: Riot shield, energy: 3, kinetic: 2, stacking: free}
  - {name: Light bioweave, energy: 2, kinetic: 3, stacking: natural, aliases: [light bioweave armor]}
  - {name: Heavy bioweave, energy: 3, kinetic: 4, stacking: natural, aliases: [heavy bioweave armor]}
  - {name: Carapace, energy: 11, kinetic: 11, stacking: carapace, aliases: [carapace armor]}
  - {name: Industrial armor, energy: 10, kinetic: 10, stacking: replaces-frame, aliases: [synth industrial]}
  - {name: Light combat armor, energy: 14, kinetic: 12, stacking: replaces-frame, aliases: [synth light combat]}
  - {name: Heavy combat armor, energy: 16, kinetic: 16, stacking: replaces-frame, aliases: [synth heavy combat]}
  - {name: Battle suit, energy: 18, kinetic: 18, stacking: alone, aliases: [battlesuit]}
  - {name: Exowalker, energy: 2, kinetic: 4}
  - {name: Transporter, energy: 2, kinetic: 4}
  - {name: Trike, energy: 2, kinetic: 4}
  - {name: Hyperdense exoskeleton, energy: 6, kinetic: 12}
  - {name: Ablative patches, energy: 4, kinetic: 2, stacking: free, special: ablative}
  - {name: Fireproofing, energy: 2, kinetic: 0, stacking: free, special: fireproof}
  - {name: Reactive coating, energy: 5, kinetic: 5, stacking: free, special: reactive}
  - {name: Refractive glazing, energy: 3, kinetic: 0, stacking: free}
  - {name: Shock proof, energy: 0, kinetic: 0, stacking: free, special: shockproof, aliases: [shockproof]}
