package main

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

// A wordMethod is one choice of --method for words.
type wordMethod struct {
	flags   string                                                          // those that it uses and some other does not
	aligner func(o *wordOptions, report func(done, total int)) word.Aligner // nil for the default
}

func wordMethods() map[string]wordMethod {
	const lists = "phrases tgt-phrases function-words tgt-function-words min-phrase-count "
	type progress = func(done, total int)
	return map[string]wordMethod{
		"hmm": {flags: "dict model save-model"},
		"ibm1": {"symmetrize", func(o *wordOptions, p progress) word.Aligner {
			return word.IBM1{Symmetrize: o.symmetrize, Progress: p}
		}},
		"ibm2": {"symmetrize", func(o *wordOptions, p progress) word.Aligner {
			return word.IBM2{Symmetrize: o.symmetrize, Progress: p}
		}},
		"competitive": {"", func(_ *wordOptions, p progress) word.Aligner { return word.Competitive{Progress: p} }},
		"dagan":       {"", func(_ *wordOptions, p progress) word.Aligner { return word.Dagan{Progress: p} }},
		"linkoping": {lists + "suffixes tgt-suffixes", func(o *wordOptions, p progress) word.Aligner {
			return word.Linkoping{Src: o.resources[0], Tgt: o.resources[1], MinPhraseCount: o.minPhraseCount, Progress: p}
		}},
		"uppsala": {lists + "dict", func(o *wordOptions, p progress) word.Aligner {
			return word.Uppsala{Src: o.resources[0], Tgt: o.resources[1], MinPhraseCount: o.minPhraseCount, Lexicon: o.dict, Progress: p}
		}},
	}
}

type symmetrizer = func(forward, reverse []corpus.Link) []corpus.Link

func symmetrizers() map[string]symmetrizer {
	return map[string]symmetrizer{
		"grow-diag-final-and": word.GrowDiagFinalAnd,
		"intersection":        word.Intersection,
		"union":               word.Union,
		"forward":             func(forward, _ []corpus.Link) []corpus.Link { return forward },
		"reverse":             func(_, reverse []corpus.Link) []corpus.Link { return reverse },
	}
}

// wordOptions is the flags of the methods, and what they name.
type wordOptions struct {
	dictName, symmetrizeName         string
	phrases, functionWords, suffixes [2]string
	minPhraseCount                   int

	dict       extract.Lexicon
	symmetrize symmetrizer
	resources  [2]word.Resources
}

func (o *wordOptions) register(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&o.dictName, "dict", "", "hmm, uppsala: known translations, in a `FILE` of "+dictionaryFormats)
	f.StringVar(&o.symmetrizeName, "symmetrize", "grow-diag-final-and", "ibm1, ibm2: `HOW` to join the directions: "+names(symmetrizers()))
	f.IntVar(&o.minPhraseCount, "min-phrase-count", 0, "linkoping, uppsala: also link phrases that occur `N` times")
	f.StringVar(&o.phrases[0], "phrases", "", "linkoping, uppsala: source phrases to link as a whole, one a line of `FILE`")
	f.StringVar(&o.functionWords[0], "function-words", "", "linkoping, uppsala: `FILE` with a source function word and its category on each line")
	f.StringVar(&o.suffixes[0], "suffixes", "", "linkoping: `FILE` with a set of source endings on each line, such as \"- -s -ed -ing\"")
	for flag, name := range map[string]*string{"phrases": &o.phrases[1], "function-words": &o.functionWords[1], "suffixes": &o.suffixes[1]} {
		f.StringVar(name, "tgt-"+flag, "", "`FILE` like --"+flag+", for the target")
	}
}

func (o *wordOptions) check() (err error) {
	if o.minPhraseCount < 0 {
		return usagef("--min-phrase-count cannot be negative")
	}
	o.symmetrize, err = choose("symmetrize", o.symmetrizeName, symmetrizers())
	return err
}

// load reads the files that the flags name.
func (o *wordOptions) load(ctx context.Context, a *app, in *pairInput) (err error) {
	o.dict, err = a.optionalDictionary(ctx, o.dictName, in.src.tag, in.tgt.tag)
	eachLine := func(name string, use func(line string, fields []string) error) {
		if name != "" && err == nil {
			err = a.readWordList(ctx, name, use)
		}
	}
	for side := range o.resources {
		r := &o.resources[side]
		r.FunctionWords, r.FunctionTags = map[string]string{}, map[string]string{}
		// These are the closed classes of Universal Dependencies.
		for tag := range strings.FieldsSeq("ADP AUX CCONJ DET PART PRON SCONJ") {
			r.FunctionTags[tag] = strings.ToLower(tag)
		}
		eachLine(o.phrases[side], func(line string, _ []string) error {
			r.Phrases = append(r.Phrases, line)
			return nil
		})
		eachLine(o.functionWords[side], func(_ string, fields []string) error {
			if len(fields) > 2 {
				return errors.New("write one word and one word for its category, as in \"the article\"")
			}
			r.FunctionWords[fields[0]] = strings.ToLower(append(fields, "function word")[1])
			return nil
		})
		eachLine(o.suffixes[side], func(_ string, fields []string) error {
			for k, ending := range fields {
				fields[k] = strings.TrimPrefix(ending, "-")
			}
			r.Suffixes = append(r.Suffixes, fields)
			return nil
		})
	}
	return err
}

// readWordList calls use on each line that is not empty, and on its fields.
func (a *app) readWordList(ctx context.Context, name string, use func(line string, fields []string) error) error {
	return a.read(ctx, name, func(r io.Reader) error {
		doc, err := corpus.ReadSentences(r, language.Und)
		if err != nil {
			return err
		}
		entries := 0
		for i := range doc.Sentences {
			line := doc.Sentence(i)
			if fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ,;\"", r) }); len(fields) > 0 {
				if err := use(line, fields); err != nil {
					return &corpus.ParseError{Line: i + 1, Err: err}
				}
				entries++
			}
		}
		a.notef("%s: %s read", displayName(name), plural(entries, "entry"))
		return nil
	})
}
