package capture_test

import (
	"maps"
	"slices"
	"testing"
)

var markdownCases = map[string]string{
	"# One #\n\nTwo\n===\nThree\n---\n### Four {#id}\n#hashtag":                      "h1 One\nh1 Two\nh2 Three\nh3 Four\n#hashtag",
	"- Run\n        ```\n        ls\n        ```":                                    "i1 Run\ni1 ls",
	"A line\nand more in\n1984. Then\n\n***\nEnd":                                    "A line and more in 1984. Then\nEnd",
	"- a\nlazy\n  1. b\n\n     more\n- [x] c\n\nout":                                 "i1 a lazy\ni2 b\ni2 more\ni1 c\nout",
	"> [!NOTE]\n> quoted\ntext\n>\n> - item":                                         "quoted text\ni1 item",
	"```go\na := *p * *q\n\n# no\n```\n\n    <b>code</b>":                            "a := *p * *q\n# no\n<b>code</b>",
	"Intro\n| A | B |\n|:--|--:|\n| `x\\|y` | **2** |\n\nAfter":                      "Intro\nc0 A\nc0 B\nc0 x|y\nc0 2\nAfter",
	"*a* **b** ***c*** _d_ ~~e~~ *f **g** h*":                                        "a b c d e f g h",
	"snake_case_name, 2 * 3, 2*3*4, *.txt and ~/x \\*y\\*":                           "snake_case_name, 2 * 3, 2*3*4, *.txt and ~/x *y*",
	"这是**「重点」**内容":                                                                   "这是「重点」内容",
	"``a ` *b*`` and ` alone":                                                        "a ` *b* and ` alone",
	"[a](u \"t\"), [![b](i.png)](u_(1)), [c][r], [r], [sic] (x)\n\n[R]: http://u":    "a, b, c, r, [sic] (x)",
	"a[0][1] and f[x](a b)":                                                          "a[0][1] and f[x](a b)",
	"Text.[^1] More![^1]\n\n[^1]: A note\n    in two lines.":                         "Text. More!\nA note in two lines.",
	"<http://u.org> <kbd>Esc</kbd> <file> a < b > c <!-- x --> &amp; &no; AT&T":      "http://u.org Esc <file> a < b > c & &no; AT&T",
	"Mill Lane  \nLeeds\\\nUK<br>Europe":                                             "Mill Lane\nLeeds\nUK\nEurope",
	"<div>\n<h2>In HTML</h2>\n\n*and* not\n\n</div>\n\n<!--\n\nx\n-->\nz":            "h2 In HTML\nand not\nz",
	"---\ntitle: \"Locks\"\nslug: x\ndescription: >\n  How they\n  work.\n---\nBody": "h0 Locks\nHow they work.\nBody",
	"---\nNot matter at all.\n\n---\nBody":                                           "Not matter at all.\nBody",
	"!!! note \"Mind\"\n    The gate\n    is heavy.\n\n:::tip Look\nUp.\n:::":        "h1 Mind\nThe gate is heavy.\nLook\nUp.",
}

func TestMarkdown(t *testing.T) { checkOutlines(t, "a.md", markdownCases) }

func FuzzMarkdown(f *testing.F) { fuzz(f, "a.md", asIs, slices.Sorted(maps.Keys(markdownCases))...) }
