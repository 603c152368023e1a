package hmm

// P is temporary.
var P = struct {
	ClassMin, Chance, Decay, Floor, InitJump, JumpSmooth, JumpSmooth2, Beam, Back                           float32
	RateMax, RateA, RateB, RatePow, Null, Spell, SpellC, Drop, MinQ                                         float32
	Rounds, Advice, AdviceScale, Fert, Thr, Grow, Seeds, SeedNull, SeedSame, SeedAlpha, Keep, SeedQ, Passes float32
	Alpha, Mix                                                                                              [views]float32
	X                                                                                                       [16]float32
}{
	ClassMin: 1, Chance: 0.55, Decay: 0.8, Floor: 1e-5, InitJump: 1, JumpSmooth: 10, JumpSmooth2: 10, Beam: 0.003, Back: 1e-4,
	RateMax: 0.98, RateA: 4.8, RateB: 7, RatePow: 1.6, Null: 0.375, Spell: 3, SpellC: 2, Drop: 0.003, MinQ: 0.01,
	Rounds: 1, Advice: 0.5, AdviceScale: 1, Fert: 3, Thr: 0.45, Grow: 0.5, Seeds: 3, SeedNull: 0.2, SeedSame: 3, SeedAlpha: 1, Keep: 0.005, SeedQ: 0.01, Passes: 3,
	Alpha: [views]float32{0.5, 1.5, 1.5, 5}, Mix: [views]float32{.25, .25, .25, .25},
}
