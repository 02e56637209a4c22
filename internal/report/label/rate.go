package label

import "math"

// Rate is how often a rule was wrong, among the points that have been labelled.
type Rate struct {
	Wrong      int `json:"wrong"`
	Labelled   int `json:"labelled"`
	Unlabelled int `json:"unlabelled"`
	// Estimate is nil until a point is labelled.
	Estimate *Estimate `json:"estimate"`
}

// Estimate is a share with its 95% Wilson score interval.
type Estimate struct {
	Rate float64 `json:"rate"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Errors is what the labels say of one revision of a rule.
type Errors struct {
	FalsePositives Rate `json:"false_positives"` // among its fires
	ParserFixes    int  `json:"parser_fixes"`    // labelled fires that are counted apart
	Misses         Rate `json:"misses"`          // among the points where it was quiet
}

// Measure rates a rule that had so many fires and quiet points, by their verdicts.
func Measure(verdicts map[Verdict]int, fires, quiet int) Errors {
	labelledFires := verdicts[TrueCatch] + verdicts[FalsePositive] + verdicts[ParserFix]
	return Errors{
		FalsePositives: rate(verdicts[FalsePositive], labelledFires, fires),
		ParserFixes:    verdicts[ParserFix],
		Misses:         rate(verdicts[Miss], verdicts[Miss]+verdicts[Correct], quiet),
	}
}

func rate(wrong, labelled, all int) Rate {
	r := Rate{Wrong: wrong, Labelled: labelled, Unlabelled: max(all-labelled, 0)}
	if labelled > 0 {
		r.Estimate = wilson(float64(wrong), float64(labelled))
	}
	return r
}

// wilson stays honest where the usual interval does not: with few labels, or none wrong.
func wilson(k, n float64) *Estimate {
	const z = 1.959964
	centre := (k + z*z/2) / (n + z*z)
	margin := z / (n + z*z) * math.Sqrt(k*(n-k)/n+z*z/4)
	e := &Estimate{Rate: k / n, Low: centre - margin, High: centre + margin}
	if k == 0 {
		e.Low = 0 // exactly, whatever rounding did
	}
	if k == n {
		e.High = 1
	}
	return e
}
