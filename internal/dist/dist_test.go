package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

var program = []file{{"espalier", []byte("code"), 0o755}}

func TestAProgramUnpacksInItsFolderAndCanBeRun(t *testing.T) {
	tarred, tarErr := packTar("release", program)
	zipped, zipErr := packZip("release", program)
	plain, gzipErr := gzip.NewReader(bytes.NewReader(tarred))
	archive, readErr := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err := errors.Join(tarErr, zipErr, gzipErr, readErr); err != nil {
		t.Fatal(err)
	}
	if h, err := tar.NewReader(plain).Next(); err != nil || h.Name != "release/espalier" || h.Mode != 0o755 || h.Size != 4 {
		t.Errorf("the tar file holds %+v, %v", h, err)
	}
	if data, err := fs.ReadFile(archive, "release/espalier"); err != nil || string(data) != "code" {
		t.Errorf("the zip file holds %q, %v", data, err)
	}
}

func TestALibraryWithoutALicenceIsRefused(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"license.go", "SQLITE-LICENSE", "LICENSE.md"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(name), 0o644); err != nil {
			t.Fatal(err)
		}
		if text, err := licenceIn(dir); (name == "license.go") != (err != nil) || err == nil && !bytes.Contains(text, []byte(name)) {
			t.Errorf("with %s, got %q, %v", name, text, err)
		}
	}
}
