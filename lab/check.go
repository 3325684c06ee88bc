package lab

import (
	"cmp"
	"fmt"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// Check returns what is wrong with the project's expectations, without running them.
// They are warnings, since a scenario runs without them; as a test, each fails.
func (l *Lab) Check() (problems asset.Problems) {
	c := l.catalogue()
	for _, s := range asset.Each[*asset.Scenario](l.Project) {
		for i := range s.Expect {
			e := &s.Expect[i]
			field, message := c.fault(e)
			if message == "" && (e.Type == always || e.Type == eventually) {
				outline := runtime.Outline{Keys: c.AgentScope(s, e.Agent).Infos(), Settings: c.Settings().Infos()}
				if _, err := condition(&outline, e.Expr); err != nil {
					field, message = "expr", err.Error()
				}
			}
			if message != "" {
				problems = append(problems, asset.Problem{
					Severity: asset.Warning, Code: "bad-expectation", File: s.File, Asset: s.Ref(), Part: e.ID, Field: field, Message: message,
				})
			}
		}
	}
	return problems
}

func condition(outline *runtime.Outline, source string) (*runtime.Query, error) {
	query, err := runtime.NewQuery(outline, source)
	if err == nil && query.Type() != asset.Bool {
		return nil, fmt.Errorf("this gives %s, where true or false is needed; compare it with something", cmp.Or(query.Type(), "nil"))
	}
	return query, err
}
