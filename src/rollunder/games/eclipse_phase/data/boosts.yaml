# Figures from Eclipse Phase, second printing, by Posthuman Studios, LLC (https://eclipsephase.com),
# licensed CC BY-NC-SA 3.0. Times are in seconds.
drugs:
  - {name: Kick, aptitudes: {ref: 10}, speed: 1, onset: 9, duration: 7200}
  - {name: MRDR, aptitudes: {som: 10}, speed: 1, durability: 10, ignore_wounds: 1, onset: 1200, duration: 3600}
  - {name: Grin, ignore_wounds: 2, ignores_alone: true, skills: {perception: -10}, onset: 9, duration: 10800}
  - {name: Phlo, aptitudes: {coo: 5}, skills: {perception: 10}, onset: 1200, duration: 3600}
  - {name: Klar, aptitudes: {int: 5}, onset: 1200, duration: 28800}
implants:
  - {name: Neurachem 1, speed: 1}
  - {name: Neurachem 2, speed: 2}
  - {name: Reflex Boosters, aptitudes: {ref: 10}, speed: 1}
  - {name: Adrenal Boost, aptitudes: {ref: 10}, ignore_wounds: 1, triggered: true}
  - {name: Endocrine Control, ignore_wounds: 1}
  - {name: Medichines, ignore_wounds: 1, healing: medichines}
  - {name: Mental Speed, initiative: 30}
  - {name: Predictive Boost, initiative: 10, skills: {fray: 10}}
  - {name: Hardened Skeleton, durability: 5, aptitudes: {som: 5}}
  - {name: Muscle Augmentation, aptitudes: {som: 5}}
  - {name: Structural Enhancement, durability: 10}
  - {name: Pneumatic Limbs, unarmed_dice: 1}
  - {name: Respirocytes, durability: 5}
  - {name: Toxin Filters}
  - {name: Nanophages}
  - {name: Gills}
  - {name: Vacuum Sealing}
  - {name: Oxygen Reserve}
  - {name: Enhanced Respiration}
traits:
  - {name: High Pain Threshold, ignore_wounds: 1}
  - {name: Pain Tolerance 1, ignore_wounds: 1}
  - {name: Pain Tolerance 2, ignore_wounds: 2}
  - {name: Low Pain Tolerance, each_wound: -10}
  - {name: Tough 1, durability: 5}
  - {name: Tough 2, durability: 10}
  - {name: Tough 3, durability: 15}
  - {name: Frail 1, durability: -5}
  - {name: Frail 2, durability: -10}
  - {name: Psi Defense 1, psi_defense: 10}
  - {name: Psi Defense 2, psi_defense: 20}
  - {name: Adaptability 1, resleeving: 10}
  - {name: Adaptability 2, resleeving: 20}
  - {name: Morphing Disorder 1, resleeving: -10}
  - {name: Morphing Disorder 2, resleeving: -20}
  - {name: Morphing Disorder 3, resleeving: -30}
