package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strings"
)

const module = "github.com/espalier-bt/espalier"

// facts are what reflection cannot tell of a type.
type facts struct {
	file, doc string
	fields    map[string]string
	// values are the type's string constants, quoted.
	values []string
}

// sources reads facts from the module's Go files.
type sources struct {
	root     string
	packages map[string]packageFacts
	err      error
}

type packageFacts map[string]*facts

func (p packageFacts) of(name string) *facts {
	if p[name] == nil {
		p[name] = &facts{fields: map[string]string{}}
	}
	return p[name]
}

func (s *sources) about(t reflect.Type) *facts {
	dir, ours := strings.CutPrefix(t.PkgPath(), module)
	if !ours {
		return new(facts)
	}
	if s.packages == nil {
		s.packages = map[string]packageFacts{}
	}
	if s.packages[dir] == nil {
		s.packages[dir] = packageFacts{}
		s.err = cmp.Or(s.err, s.packages[dir].read(filepath.Join(s.root, dir)))
	}
	return s.packages[dir].of(t.Name())
}

func (p packageFacts) read(dir string) error {
	files, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return err
	}
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ParseComments)
		if err != nil {
			return err
		}
		for _, decl := range parsed.Decls {
			if group, ok := decl.(*ast.GenDecl); ok {
				p.note(strings.TrimSuffix(filepath.Base(file), ".go"), group)
			}
		}
	}
	return nil
}

func (p packageFacts) note(file string, group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			f := p.of(spec.Name.Name)
			f.file, f.doc = file, cmp.Or(spec.Doc, group.Doc).Text()
			if structure, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range structure.Fields.List {
					for _, name := range field.Names {
						f.fields[name.Name] = field.Doc.Text()
					}
				}
			}
		case *ast.ValueSpec:
			name, typed := spec.Type.(*ast.Ident)
			for _, value := range spec.Values {
				if text, ok := value.(*ast.BasicLit); ok && typed && text.Kind == token.STRING {
					f := p.of(name.Name)
					f.values = append(f.values, "'"+strings.Trim(text.Value, `"`)+"'")
				}
			}
		}
	}
}
