package hmm

// P holds the parameters.
var P = struct {
	Chance, Decay, Floor, InitJump, JumpSmooth, JumpSmooth2, Beam, Back                                                                       float32
	RateMax, RateA, RateB, Null, Spell, SpellC, Drop, MinQ, KindPrior, Hint                                                                   float32
	Rounds, Advice, AdviceScale, Fert, Thr, Grow, Seeds, SeedNull, SeedSame, SeedAlpha, Keep, KeepMax, KeepNew, SeedQ, Passes, Big, BigPasses float32
	Alpha, Mix                                                                                                                                [views]float32
	X                                                                                                                                         [24]float32
}{
	Chance: 0.55, Decay: 0.8, Floor: 1e-5, InitJump: 1, JumpSmooth: 10, JumpSmooth2: 10, Beam: 0.003, Back: 1e-4,
	RateMax: 0.98, RateA: 4.8, RateB: 7, Null: 0.375, Spell: 3, SpellC: 2, Drop: 0.01, MinQ: 0.01, KindPrior: 5, Hint: 1,
	Rounds: 1, Advice: 0.5, AdviceScale: 1, Fert: 5, Thr: 0.5, Grow: 0.5, Seeds: 4, SeedNull: 0.2, SeedSame: 3, SeedAlpha: 1, Keep: 0.005, KeepMax: 0.02, KeepNew: 0.005, SeedQ: 0.01, Passes: 3, Big: 100000, BigPasses: 2,
	X:     [24]float32{7: 0.15},
	Alpha: [views]float32{0.5, 1.5, 1.5, 5}, Mix: [views]float32{.25, .25, .25, .25},
}
