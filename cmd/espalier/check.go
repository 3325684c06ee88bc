package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/check"
	"github.com/espalier-bt/espalier/sim"
)

type checkCmd struct {
	Path   string `arg:"" help:"An asset file, a bundle or a project folder."`
	Strict bool   `help:"Fail on warnings too."`
}

func (c *checkCmd) Run() error {
	project, problems := asset.LoadPath(c.Path)
	read := problems
	for _, p := range check.Project(project, sim.Library()) {
		// The reader has said some of these already, and with their lines.
		if !slices.ContainsFunc(read, func(r asset.Problem) bool {
			return r.Code == p.Code && r.Asset == p.Asset && r.Part == p.Part && (r.Field == p.Field || p.Field == "")
		}) {
			problems = append(problems, p)
		}
	}
	if len(problems) == 0 && len(project.All()) == 0 {
		return fmt.Errorf("%s holds no assets", c.Path)
	}
	errs := 0
	for _, p := range problems {
		if fmt.Println(p); p.Severity == asset.Error {
			errs++
		}
	}
	fmt.Fprintf(os.Stderr, "Checked %s: %s, %s.\n", counted(len(project.All()), "asset"), counted(errs, "error"), counted(len(problems)-errs, "warning"))
	if info, err := os.Stat(c.Path); errs > 0 && read.Err() == nil && err == nil && !info.IsDir() && len(project.All()) == 1 {
		fmt.Fprintln(os.Stderr, "Only this file was read. If it uses other assets, check the folder that holds them all.")
	}
	if errs > 0 || c.Strict && len(problems) > 0 {
		return errReported
	}
	return nil
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
