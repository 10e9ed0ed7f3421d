package watch

import (
	"fmt"
	"time"

	"github.com/stallbox/stallbox/stalltest/pacing"
	"github.com/stallbox/stallbox/stalltest/report"
)

// Results returns the outcome for the report writers, under the game's name.
func (o Outcome) Results(name string, game Game) report.Results {
	results := report.Results{Title: "Watching " + printable(name), Facts: []report.Fact{{Label: "in a stall", Value: game.Stalling()}}}
	for i := range o.Trials {
		results.Checks, results.Stalls = append(results.Checks, o.Trials[i].Check()), append(results.Stalls, o.Trials[i].Detail())
	}
	for i, intervals := range o.Intervals {
		s := summarize(intervals)
		results.Pacing = append(results.Pacing, s)
		results.Facts = append(results.Facts, report.Fact{
			Label: fmt.Sprint("pacing, run ", i+1),
			Value: fmt.Sprintf("%d frames of %.1f ms; the longest %.1f ms; %.1f%% clean", s.Intervals, s.Median, s.Max, 100*s.Clean),
		})
	}
	if o.Problem != "" {
		results.Notes = []string{fmt.Sprintf("the page's first error was %.300q", o.Problem)}
	}
	if o.Intervals != nil && o.Speed < 0.9 {
		results.Notes = append(results.Notes, fmt.Sprintf("the page could not keep up, and ran at %.0f%% of its speed so that "+
			"the stall would be its only long frame. The pacing is in real time.", 100*o.Speed))
	}
	return results
}

func summarize(intervals []time.Duration) pacing.Summary {
	var recorder pacing.Recorder
	at := time.Unix(0, 0)
	recorder.Presented(at)
	for _, interval := range intervals {
		at = at.Add(interval)
		recorder.Presented(at)
	}
	return recorder.Summary()
}
