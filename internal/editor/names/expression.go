package names

import (
	"strconv"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/espalier-bt/espalier/asset"
)

// word is a key, a setting or a string in an expression. Its place is in runes.
type word struct {
	sort     Sort
	name     string
	from, to int
	// beside is, for a string, the key or setting that it is compared with.
	beside *word
}

// words finds the names in an expression, which need not be valid.
func words(source string) []word {
	tokens, err := lexer.Lex(file.NewSource(source))
	if err != nil {
		return nil
	}
	at := func(i int) lexer.Token {
		if i < 0 || i >= len(tokens) {
			return lexer.Token{}
		}
		return tokens[i]
	}
	name := func(i int) *word {
		t := at(i)
		switch member := at(i-1).Is(lexer.Operator, ".", "?."); {
		case t.Kind != lexer.Identifier:
		case member && at(i-2).Is(lexer.Identifier, "settings"):
			return &word{sort: Setting, name: t.Value, from: t.From, to: t.To}
		case !member && !at(i+1).Is(lexer.Bracket, "(") && !Reserved(t.Value):
			return &word{sort: Key, name: t.Value, from: t.From, to: t.To}
		}
		return nil
	}
	var found []word
	for i, t := range tokens {
		if w := name(i); w != nil {
			found = append(found, *w)
		} else if t.Kind == lexer.String {
			text := word{sort: Value, name: t.Value, from: t.From, to: t.To}
			if at(i-1).Is(lexer.Operator, "==", "!=") {
				text.beside = name(i - 2)
			} else if at(i+1).Is(lexer.Operator, "==", "!=") {
				if text.beside = name(i + 2); text.beside == nil {
					text.beside = name(i + 4) // settings.NAME
				}
			}
			found = append(found, text)
		}
	}
	return found
}

// Reserved reports whether a word has a meaning of its own in expressions.
func Reserved(name string) bool {
	switch name {
	case "true", "false", "nil", "self", "settings":
		return true
	}
	return false
}

// IsIdentifier reports whether an expression would take the text for one name.
func IsIdentifier(text string) bool {
	found := words(text)
	return len(found) == 1 && found[0].sort == Key && found[0].name == text
}

// expression visits an expression's names. Result is the key that its value is for, if any.
func (w *walker) expression(source string, result Declared) string {
	found, known := w.expressions[source]
	if !known {
		found = words(source)
		w.expressions[source] = found
	}
	w.inExpression = true
	defer func() { w.inExpression = false }()
	var text []rune
	grown := 0
	for _, word := range found {
		renamed := w.word(word, result)
		if renamed == word.name {
			continue
		}
		if word.sort == Value {
			renamed = strconv.Quote(renamed)
		}
		if text == nil {
			text = []rune(source)
		}
		before := len(text)
		text = []rune(string(text[:word.from+grown]) + renamed + string(text[word.to+grown:]))
		grown += len(text) - before
	}
	if text == nil {
		return source
	}
	return string(text)
}

func (w *walker) word(word word, result Declared) string {
	switch {
	case word.sort == Setting:
		return w.use(Target{Kind: Setting, Name: word.name}, asset.Reads)
	case word.sort == Key && word.name == "item" && w.part != nil && w.part.Type == "PickBest":
		return word.name
	case word.sort == Key:
		return w.key(word.name, asset.Reads)
	case word.beside == nil:
		return w.enumValue(result, word.name, asset.Reads)
	case word.beside.sort == Setting:
		return w.enumValue(w.Settings()[word.beside.name], word.name, asset.Reads)
	}
	return w.enumValue(w.scope.Key(word.beside.name), word.name, asset.Reads)
}
