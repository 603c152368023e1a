package main

import (
	"cmp"
	"strings"

	"github.com/bitext/bitext/extract/term"
)

const termsMethodsHelp = `Methods, which translate terms:
  linked          word links and association; the default and the most accurate
  termight        the commonest span of linked words
  champollion     sets of associated words; frequent terms only
  vandereijk      local over global frequency, weighted by position
  kupiec          probabilities between phrases
  gaussier        association of terms, by --measure
  gaussier-words  association of their words
  alister         words and phrases by likelihood ratio

Finders, which list the source terms:
  whole           whole terms, by cohesion and spread; the default
  recurrent       all recurrent phrases between function words
  xtract          rigid and flexible collocations; for large corpora
  justesonkatz    English noun phrases; needs tags
  daille          Romance noun phrases; needs tags
  nouns           runs of nouns; needs tags`

// A termsMethod is a value of the --method of terms.
type termsMethod struct {
	links, measure bool // whether it uses them
	translator     func(r *termsRun, progress func(done, total int)) term.Translator
}

func termsMethods() map[string]termsMethod {
	type progress = func(done, total int)
	gaussier := func(byWords bool) termsMethod {
		return termsMethod{measure: true, translator: func(r *termsRun, p progress) term.Translator {
			return term.GaussierLange{Measure: r.measure, ByWords: byWords, Progress: p}
		}}
	}
	return map[string]termsMethod{
		"linked":   {links: true, translator: func(_ *termsRun, p progress) term.Translator { return term.Linked{Progress: p} }},
		"termight": {links: true, translator: func(_ *termsRun, p progress) term.Translator { return term.Termight{Progress: p} }},
		"champollion": {measure: true, translator: func(r *termsRun, p progress) term.Translator {
			return term.Champollion{Measure: r.measure, MinCount: r.minCount, Progress: p}
		}},
		"vandereijk":     {translator: func(_ *termsRun, p progress) term.Translator { return term.VanDerEijk{Progress: p} }},
		"kupiec":         {translator: func(_ *termsRun, p progress) term.Translator { return term.Kupiec{Progress: p} }},
		"gaussier":       gaussier(false),
		"gaussier-words": gaussier(true),
		"alister":        {translator: func(_ *termsRun, p progress) term.Translator { return term.Alister{Progress: p} }},
	}
}

func termsFinders() map[string]func(*termsRun) term.Finder {
	pattern := func(p term.Pattern) func(*termsRun) term.Finder {
		return func(r *termsRun) term.Finder { return r.tuned(p) }
	}
	return map[string]func(*termsRun) term.Finder{
		"whole": func(r *termsRun) term.Finder { return term.Whole{MinCount: r.minCount, SingleWords: r.singleWords} },
		"recurrent": func(r *termsRun) term.Finder {
			return term.Recurrent{MinWords: r.minWords(), MinCount: r.minCount, Measure: r.measure}
		},
		"xtract":       func(r *termsRun) term.Finder { return term.Xtract{Measure: r.measure} },
		"justesonkatz": pattern(term.JustesonKatz()),
		"daille":       pattern(term.Daille()),
		"nouns":        pattern(term.NounSequences()),
	}
}

func (r *termsRun) minWords() int {
	if r.singleWords {
		return 1
	}
	return 2
}

// tuned returns p with the parameters that the flags set.
func (r *termsRun) tuned(p term.Pattern) term.Pattern {
	p.MinWords, p.MinCount = r.minWords(), cmp.Or(r.minCount, p.MinCount)
	if r.measure != nil {
		p.Measure = r.measure
	}
	return p
}

func (r *termsRun) chooseMethods() (err error) {
	if r.method, err = choose("method", r.methodName, termsMethods()); err != nil {
		return err
	}
	if r.measureName != "" {
		if r.measure, err = choose("measure", r.measureName, lexiconMeasures()); err != nil {
			return err
		}
	}
	if r.pattern != "" {
		pattern := r.tuned(term.Pattern{Expr: r.pattern})
		if r.finder, err = pattern, pattern.Validate(); err != nil {
			return usagef("--%s", strings.TrimPrefix(err.Error(), "term: "))
		}
		return nil
	}
	r.finderName = strings.ToLower(r.finderName)
	finder, err := choose("finder", r.finderName, termsFinders())
	if err == nil {
		r.finder = finder(r)
	}
	return err
}
