package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const searchCorpus = `Open the valve.	Ouvrez la vanne.
Close the valve, then the other valve.	Fermez la vanne, puis l'autre vanne.
Open the door.	Ouvrez la porte.
The valves are open.	Les soupapes sont ouvertes.
Wait 5 minutes.	Attendez 5 minutes.
`

// searchIndex returns an index of searchCorpus in which each token of the first
// three is linked to the one at its place.
func searchIndex(t *testing.T, flags ...string) string {
	t.Helper()
	index, links := filepath.Join(t.TempDir(), "valves.idx"), tempFile(t, "links", strings.Repeat("0-0 1-1 2-2\n", 5))
	succeed(t, "", append([]string{
		"index", "--src", "en", "--tgt", "fr", "--links", links, "-o", index, tempFile(t, "valves.tsv", searchCorpus),
	}, flags...)...)
	return index
}

// searchCells returns the first n cells of each row, as in "1 2, 1 3".
func searchCells(output string, n int) string {
	var rows []string
	for row := range strings.Lines(output) {
		rows = append(rows, strings.Join(strings.Split(strings.TrimSuffix(row, "\n"), "\t")[:n], " "))
	}
	return strings.Join(rows, ", ")
}

func TestSearchPrintsARowForEachPair(t *testing.T) {
	src, tgt := tempFile(t, "c.en", "the mill , the mill\n\nThe\tMill\n"), tempFile(t, "c.fr", "le moulin\nrien\nLe Moulin\n")
	index := filepath.Join(t.TempDir(), "c.idx")
	for _, flags := range [][]string{{"--tokenized", "--no-links"}, nil} {
		succeed(t, "", append([]string{"index", "-o", index, src, tgt}, flags...)...)
		want := "1\t1\tthe mill , the mill\tle moulin\n1\t3\tThe Mill\tLe Moulin\n"
		if diff := cmp.Diff(want, succeed(t, "", "search", index, "the mill").stdout); diff != "" {
			t.Error(diff)
		}
	}
}

func TestSearchFlags(t *testing.T) {
	index := searchIndex(t, "--delaf", tempFile(t, "en.dic", "valve,.N:s\nvalves,valve.N:p\ndoor,.N:s\n"))
	queries := tempFile(t, "queries.txt", "\uFEFFdoor\r\n\r\nnothing\r\nopen the\r\n")
	synsets := tempFile(t, "synsets.txt", "# parts\ngate; Door\n")
	for _, c := range []struct {
		args  []string
		cells int
		want  string
	}{
		{[]string{"--queries", queries}, 2, "1 3, 4 1, 4 3"},
		{[]string{"--side", "fr", "vanne"}, 2, "1 1, 1 2"},
		{[]string{"valve*", "--lacks", "vanne"}, 2, "1 4"},
		{[]string{"--contains", "porte"}, 2, "1 3"},
		{[]string{"--match-case", "open"}, 2, "1 4"},
		{[]string{"--inflect", "valve"}, 2, "1 1, 1 2, 1 4"},
		{[]string{"open", "the", "<N:s>"}, 2, "1 1, 1 3"},
		{[]string{"--synsets", synsets, "the gate"}, 2, "1 3"},
		{[]string{"--literal", "valve|door"}, 2, ""},
		{[]string{"--sort", "right", "--limit", "2", "the"}, 2, "1 3, 1 2"},
		{[]string{"--offset", "3", "the"}, 2, "1 4"},
		{[]string{"--count", "valve"}, 3, "1 3 2"},
		{[]string{"--translations", "valve*"}, 3, "1 2 vanne, 1 1 soupapes"},
		{[]string{"--translation", "ouvrez", "open"}, 2, "1 1, 1 3"},
		{[]string{"--collocates", "--window", "1", "minutes"}, 3, "1 1 5"},
	} {
		if got := searchCells(succeed(t, "", append([]string{"search", index}, c.args...)...).stdout, c.cells); got != c.want {
			t.Errorf("%v: got %q, want %q", c.args, got, c.want)
		}
	}
}

func TestSearchKeepsLongAnswersWholeAndInOrder(t *testing.T) {
	var corpus, want strings.Builder
	text := "common " + strings.Repeat("x", 1000)
	for i := range 1500 {
		fmt.Fprintf(&corpus, "%s\tword%d\n", text, i)
	}
	for _, query := range []int{1, 3} {
		for i := range 1500 {
			fmt.Fprintf(&want, "%d\t%d\t%s\tword%d\n", query, i+1, text, i)
		}
	}
	got := succeed(t, "common\nrare\ncommon\n", "search", "--queries", "-", tempFile(t, "c.tsv", corpus.String())).stdout
	if got != want.String() {
		t.Errorf("got %d bytes, want %d", len(got), want.Len())
	}
}

func TestSearchLinesUpHits(t *testing.T) {
	want := fmt.Sprintf("3  %38s[door].\n   %38s[porte].\n\n1 hit in 1 pair: porte 1\n", "Open the ", "Ouvrez la ")
	if diff := cmp.Diff(want, succeed(t, "", "search", "--format", "kwic", searchIndex(t), "door").stdout); diff != "" {
		t.Error(diff)
	}
	wide := tempFile(t, "c.tsv", "前一句\tbefore\n古い\x1b水車\tan old mill\n")
	got := succeed(t, "", "search", "--no-links", "-C", "1", wide, "水車").stdout
	if !strings.HasPrefix(got, "1  前一句\n") || !strings.Contains(got, "2  "+strings.Repeat(" ", 33)+"古い\uFFFD[水車]\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestSearchAndMatchTakeTMX(t *testing.T) {
	memory := filepath.Join(t.TempDir(), "open.tmx")
	succeed(t, "", "search", "-o", memory, searchIndex(t), "open the")
	if got, want := succeed(t, "", "search", memory, "door").stdout, "1\t2\tOpen the door.\tOuvrez la porte.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := searchCells(succeed(t, "Ouvrez la porte.", "match", "--src", "fr", "--tgt", "en", memory).stdout, 3); got != "1 100 2, 1 75 1" {
		t.Errorf("got %q", got)
	}
}

func TestMatch(t *testing.T) {
	index := searchIndex(t)
	for _, c := range []struct {
		input, flags string
		cells        int
		want         string
	}{
		{"open the DOOR.\r\n\r\nnothing like it\r\nOpen the gate.", "", 3, "1 100 3, 1 75 1, 4 75 1, 4 75 3"},
		{"Open the door.", "--top 1", 5, "1 100 3 Open the door. Ouvrez la porte."},
		{"Open the gate", "--min 50", 3, "1 50 1, 1 50 3"},
		{"Open", "--min 0 --top 0", 3, "1 25 1, 1 25 3, 1 20 4, 1 0 2, 1 0 5"},
		{"Wait 10 minutes.", "--numbers", 5, "1 100 5 Wait 5 minutes. Attendez 10 minutes."},
		{"Now open the door!", "--diff --min 60", 4, "1 60 3 {+Now+} Open the door[-.-]{+!+}"},
		{"Ouvrez la porte !", "--side tgt", 4, "1 75 3 Open the door."},
		{"", "", 3, ""},
	} {
		got := succeed(t, c.input, append([]string{"match", index}, strings.Fields(c.flags)...)...).stdout
		if got = searchCells(got, c.cells); got != c.want {
			t.Errorf("%q %s: got %q, want %q", c.input, c.flags, got, c.want)
		}
	}
	if r := bitext(t, "Open the door.\n\xff\n", "match", index); r.status != 1 || !strings.Contains(r.stderr, "standard input: line 2") {
		t.Errorf("bad input: %+v", r)
	}
}

func TestIndexCommandsRefuseBadInput(t *testing.T) {
	index, pairs := searchIndex(t), tempFile(t, "c.tsv", searchCorpus)
	whole := contents(t, index)
	cut, binary := tempFile(t, "cut.idx", whole[:len(whole)/2]), tempFile(t, "photo.jpg", "\xff\xd8\xff\x00")
	for _, command := range [][]string{{"search", "valve"}, {"match"}, {"serve"}} {
		for name, want := range map[string]string{
			"missing.idx": "missing.idx", cut: "cut short", binary: "not a bitext index", tempFile(t, "empty.idx", ""): "not a bitext index",
		} {
			fail(t, 1, want, append([]string{command[0], name}, command[1:]...)...)
		}
	}
	fail(t, 2, "name it with -o", "index", pairs)
	fail(t, 2, "is an input", "index", "-o", pairs, pairs)
	fail(t, 2, "is an input", "search", "-o", index, index, "valve")
	fail(t, 2, "is an input", "match", "-o", pairs, pairs)
	fail(t, 1, "same number of lines", "index", "-o", index, pairs, tempFile(t, "short.txt", "one\n"))
	fail(t, 1, "photo.jpg", "index", "-o", index, binary, binary)
	fail(t, 2, "before the query", "search", "valve", index)
	fail(t, 2, "an INDEX and a QUERY", "search", index)
	fail(t, 2, "column 6: this \"(\" is not closed; write \\( for the character\n  open (a|b\n       ^", "search", index, "open (a|b")
	fail(t, 1, "bad.txt: line 2", "search", "--queries", tempFile(t, "bad.txt", "valve\na|\n"), index)
	fail(t, 1, "missing.txt", "search", "--queries", "missing.txt", index)
	fail(t, 2, "--side tgt", "search", "--src", "fr", "--tgt", "en", index, "vanne")
	fail(t, 2, "percentage", "match", "--min", "101", index)
	if contents(t, index) != whole || contents(t, pairs) != searchCorpus {
		t.Error("a failed run changed a file")
	}
}
