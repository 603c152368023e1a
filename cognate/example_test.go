package cognate_test

import (
	"context"
	"fmt"
	"log"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
)

func ExampleLCSR() {
	fmt.Printf("%.2f\n", cognate.LCSR("government", "gouvernement"))
	fmt.Printf("%.2f\n", cognate.LCSR(cognate.Latin("Theatre"), cognate.Latin("θέατρο")))
	// Output:
	// 0.83
	// 0.86
}

func ExampleMatcher_Pairs() {
	english := []string{"actual", "library", "parliament", "university"}
	french := []string{"actuel", "bibliothèque", "Parlement", "université"}
	m := cognate.Matcher{Stop: cognate.NewStopList([2]string{"actual", "actuel"})}
	pairs, err := m.Pairs(context.Background(), english, french)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range pairs {
		fmt.Printf("%s %s %.1f\n", english[p.Src], french[p.Tgt], p.Score)
	}
	// Output:
	// parliament Parlement 0.8
	// university université 0.9
}

func ExampleLearner() {
	known := [][2]string{{"kanal", "canal"}, {"kamera", "camera"}, {"kaka", "cake"}}
	weights := cognate.Learner{}.Learn(known)
	fmt.Printf("%.2f %.2f\n", cognate.LCSR("kontakt", "contact"), weights.Similarity("kontakt", "contact"))
	// Output: 0.71 0.93
}

func ExampleNewTransliterator() {
	ukrainian := cognate.NewTransliterator(cognate.Cyrillic(), map[string]string{"г": "h", "и": "y"})
	fmt.Println(ukrainian.Rewrite("Григорович"))
	// Output: hryhorovych
}

func ExampleNumber() {
	fmt.Println(cognate.Number("1.250", language.German))
	fmt.Println(cognate.Number("1.250", language.English))
	// Output:
	// 1250 true
	// 1.25 true
}

func ExampleDate() {
	fmt.Println(cognate.Date("14 juillet 1789", language.French))
	fmt.Println(cognate.Date("July 14th, 1789", language.English))
	// Output:
	// 1789-07-14 true
	// 1789-07-14 true
}
