package playback

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/store"
	"github.com/espalier-bt/espalier/internal/wire"
)

const (
	// MaxImportBytes is the largest recording file that can be imported.
	MaxImportBytes = 256 << 20
	// MaxNameLength is the most characters in a recording's name.
	MaxNameLength = 200

	savedPrefix = "saved-"
)

var errNotSaved = errors.New("That recording has been deleted.")

// A saved recording's id is made of its number in the store, so links to it outlast the server.
func savedID(number int64) string { return savedPrefix + strconv.FormatInt(number, 10) }

func savedNumber(id string) (int64, bool) {
	number, err := strconv.ParseInt(strings.TrimPrefix(id, savedPrefix), 10, 64)
	if err != nil || savedID(number) != id {
		return 0, false
	}
	return number, true
}

func cleanName(name string) (string, error) {
	name = strings.Join(strings.Fields(norm.NFC.String(strings.ToValidUTF8(name, "?"))), " ")
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength {
		return "", fmt.Errorf("A recording needs a name, within the limit of %d characters.", MaxNameLength)
	}
	return name, nil
}

func explainMissing(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return errNotSaved
	}
	return err
}

func (m *Manager) openSaved(number int64) (*run, error) {
	stored, data, err := m.workspace.Store().Recording(number)
	if err != nil {
		return nil, explainMissing(err)
	}
	recording, err := debugger.Open(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("The recording %s cannot be opened: %w", stored.Name, err)
	}
	r := newRun(wire.RunInfo{ID: savedID(number), Name: stored.Name, Kind: wire.RunRecorded}, recording, nil)
	return r, m.add(r, nil)
}

// Save stores what a run has recorded so far, and returns the id that opens it.
func (m *Manager) Save(id, name string) (string, error) {
	_, file, err := m.Export(id)
	if err != nil {
		return "", err
	}
	return m.keep(name, file)
}

// Import stores a recording's file, and returns the id that opens it.
func (m *Manager) Import(name string, file []byte) (string, error) {
	if _, err := debugger.Open(bytes.NewReader(file)); err != nil {
		return "", err
	}
	return m.keep(name, file)
}

func (m *Manager) keep(name string, file []byte) (string, error) {
	name, err := cleanName(name)
	if err != nil {
		return "", err
	}
	stored, err := m.workspace.Store().SaveRecording(name, nil, file)
	if err != nil {
		return "", err
	}
	m.announce()
	return savedID(stored.ID), nil
}

// Export returns the name and the file of a run or a saved recording. The file is made
// in memory, so that a slow download does not keep a live run from reusing its buffers.
func (m *Manager) Export(id string) (name string, file []byte, err error) {
	if number, saved := savedNumber(id); saved {
		stored, file, err := m.workspace.Store().Recording(number)
		return stored.Name, file, explainMissing(err)
	}
	r := m.held(id)
	if r == nil {
		return "", nil, errGone
	}
	var out bytes.Buffer
	err = r.recording.Save(&out)
	return r.read().name, out.Bytes(), err
}

// Rename renames a saved recording.
func (m *Manager) Rename(id, name string) error {
	name, err := cleanName(name)
	if err != nil {
		return err
	}
	number, saved := savedNumber(id)
	if !saved {
		return errNotSaved
	}
	if err := m.workspace.Store().RenameRecording(number, name); err != nil {
		return explainMissing(err)
	}
	if r := m.held(id); r != nil {
		r.note(func(n *notes) { n.name = name })
	}
	m.announce()
	return nil
}

// Delete deletes a saved recording. Those who are watching it may go on.
func (m *Manager) Delete(id string) error {
	number, saved := savedNumber(id)
	if !saved {
		return errNotSaved
	}
	if err := m.workspace.Store().DeleteRecording(number); err != nil {
		return explainMissing(err)
	}
	m.drop(id)
	m.announce()
	return nil
}
