package behaviordesigner

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// behavior is one tree, or one set of variables, in a Unity file.
type behavior struct {
	name, description string
	// external is the GUID of the asset that holds the tree, if this one does not.
	external string
	global   bool
	binary   bool
	data     object
}

type taskData struct {
	Types       []string `yaml:"types"`
	ParentIndex string   `yaml:"parentIndex"`
	Variables   string   `yaml:"variableStartIndex"`
	JSON        string   `yaml:"JSONSerialization"`
}

type reference struct {
	GUID string `yaml:"guid"`
}

// unityObject holds what matters of a component, an asset or a prefab's instance.
type unityObject struct {
	Name   string `yaml:"m_Name"`
	Source *struct {
		Name        string   `yaml:"behaviorName"`
		Description string   `yaml:"behaviorDescription"`
		TaskData    taskData `yaml:"mTaskData"`
	} `yaml:"mBehaviorSource"`
	External     reference `yaml:"externalBehavior"`
	Globals      *taskData `yaml:"mVariableData"`
	Modification struct {
		Overrides []struct {
			Target struct {
				FileID string `yaml:"fileID"`
			} `yaml:"target"`
			Path      string    `yaml:"propertyPath"`
			Value     string    `yaml:"value"`
			Reference reference `yaml:"objectReference"`
		} `yaml:"m_Modifications"`
	} `yaml:"m_Modification"`
}

var objectHeader = regexp.MustCompile(`(?m)^---.*$`)

// parse finds the behaviors in a file. Unity's headers are not quite YAML, so
// the file is cut at them, and only the objects that matter are parsed.
func parse(text string) ([]behavior, error) {
	var found []behavior
	line := 1
	for _, body := range objectHeader.Split(text, -1) {
		if strings.Contains(body, "mBehaviorSource") || strings.Contains(body, "mVariableData") {
			behaviors, err := parseObject(body)
			if err != nil {
				return nil, fmt.Errorf("in the object at line %d: %w", line, err)
			}
			found = append(found, behaviors...)
		}
		line += strings.Count(body, "\n")
	}
	if found == nil {
		return nil, errors.New("this Unity file holds no Behavior Designer tree: no object in it has an mBehaviorSource")
	}
	return found, nil
}

func parseObject(body string) ([]behavior, error) {
	var document map[string]unityObject
	if err := yaml.Unmarshal([]byte(body), &document); err != nil {
		return nil, fmt.Errorf("%w; is the file cut short?", err)
	}
	o := cmp.Or(objectOf(document, "MonoBehaviour"), objectOf(document, "PrefabInstance"), objectOf(document, "Prefab"), new(unityObject))
	switch {
	case o.Source != nil:
		b := behavior{name: cmp.Or(o.Name, o.Source.Name), description: o.Source.Description, external: o.External.GUID}
		err := b.load(o.Source.TaskData)
		return []behavior{b}, err
	case o.Globals != nil:
		b := behavior{name: o.Name, global: true}
		err := b.load(*o.Globals)
		return []behavior{b}, err
	}
	return overrides(o)
}

func objectOf(document map[string]unityObject, class string) *unityObject {
	if o, ok := document[class]; ok {
		return &o
	}
	return nil
}

// overrides reads what a prefab's instance changes in each of its behaviors.
func overrides(o *unityObject) ([]behavior, error) {
	var found []behavior
	index := map[string]int{}
	for _, override := range o.Modification.Overrides {
		if !strings.HasPrefix(override.Path, "mBehaviorSource") && override.Path != "externalBehavior" {
			continue
		}
		if _, seen := index[override.Target.FileID]; !seen {
			index[override.Target.FileID] = len(found)
			found = append(found, behavior{})
		}
		switch b := &found[index[override.Target.FileID]]; override.Path {
		case "mBehaviorSource.behaviorName":
			b.name = override.Value
		case "mBehaviorSource.behaviorDescription":
			b.description = override.Value
		case "externalBehavior":
			b.external = override.Reference.GUID
		case "mBehaviorSource.mTaskData.JSONSerialization":
			if err := b.load(taskData{JSON: override.Value}); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

// notNumbers are what Behavior Designer writes for floats that JSON cannot hold.
var notNumbers = regexp.MustCompile(`":(-?Infinity|NaN|-?∞)([,}])`)

func (b *behavior) load(data taskData) error {
	if strings.TrimSpace(data.JSON) == "" {
		b.binary = len(data.Types) > 0 || data.Variables != ""
		return b.loadShape(data)
	}
	if err := draft.Unmarshal(notNumbers.ReplaceAllString(data.JSON, `":"$1"$2`), (*map[string]any)(&b.data)); err != nil {
		return fmt.Errorf("JSONSerialization: %w", err)
	}
	return nil
}

// loadShape reads the tasks' types and parents, which is all that binary mode shows.
func (b *behavior) loadShape(data taskData) error {
	const indexBytes = 4
	parents, err := hex.DecodeString(data.ParentIndex)
	if err != nil || len(parents) != indexBytes*len(data.Types) {
		return fmt.Errorf("parentIndex does not give a parent for each of the %d types", len(data.Types))
	}
	if len(data.Types) > draft.MaxParts {
		return draft.ErrTooManyParts
	}
	b.data = object{}
	tasks := make([]map[string]any, len(data.Types))
	for i, typ := range data.Types {
		tasks[i] = map[string]any{"Type": typ}
		holder, list := b.data, "DetachedTasks"
		switch parent := int(int32(binary.LittleEndian.Uint32(parents[indexBytes*i:]))); {
		case i == 0:
			b.data["EntryTask"] = tasks[i]
			continue
		case parent >= i:
			return fmt.Errorf("parentIndex gives task %d the parent %d, which does not come before it", i, parent)
		case parent == 0 && b.data["RootTask"] == nil:
			b.data["RootTask"] = tasks[i]
			continue
		case parent > 0:
			holder, list = tasks[parent], "Children"
		}
		siblings, _ := holder[list].([]any)
		holder[list] = append(siblings, tasks[i])
	}
	return nil
}
