package scene

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stallbox/stallbox/world/scene/gltf"
	"github.com/stallbox/stallbox/world/scene/meshfile"
	"github.com/stallbox/stallbox/world/scene/mjcf"
	"github.com/stallbox/stallbox/world/scene/model"
	"github.com/stallbox/stallbox/world/scene/urdf"
)

// readers is the one list of model formats, by file ending.
var readers = map[string]model.Reader{
	".glb": gltf.Read, ".gltf": gltf.Read, ".vrm": gltf.Read,
	".obj": meshfile.Read, ".stl": meshfile.Read,
	".urdf": urdf.Read, ".xml": mjcf.Read, ".mjcf": mjcf.Read,
}

func readerOf(path string) model.Reader { return readers[strings.ToLower(filepath.Ext(path))] }

func isModel(path string) bool { return readerOf(path) != nil }

func fileEndings() string {
	return strings.Join(append([]string{".toml", ".json"}, slices.Sorted(maps.Keys(readers))...), ", ")
}

// readModel returns a model that is safe to hand to an engine, with notes that name its file.
func readModel(path string, options model.Options) (*model.Model, *Error) {
	m, err := readerOf(path)(path, options)
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == path {
		err = failure.Err
	}
	if err == nil {
		err = checkModel(m)
	}
	if err != nil {
		return nil, &Error{File: path, Cause: err.Error()}
	}
	for i, note := range m.Notes {
		m.Notes[i] = printable(path + ": " + note)
	}
	return m, nil
}

// files opens the model files that one scene file names, each once however often it is named.
type files struct {
	folder string
	read   func(path string, options model.Options) (*model.Model, *Error)
	models map[request]*model.Model
	notes  []string
}

type request struct {
	path    string
	options model.Options
}

// model returns the model in the file that the value names, which the caller must not change. After
// a mistake it is empty.
func (v *value) model(options model.Options) *model.Model {
	f := v.source.files
	switch {
	case !v.is(textKind) || v.failed():
	case f == nil:
		v.fail("names a file, which only a scene file may do")
	case !isModel(v.text):
		v.fail("%s is not a model file; those end in %s", v.describe(), strings.Join(slices.Sorted(maps.Keys(readers)), ", "))
	default:
		m, err := f.open(f.locate(v.text), options)
		if err == nil {
			return m
		}
		v.fail("%v", err)
	}
	return &model.Model{}
}

// note keeps a remark on a file, once. A text that is no file's has nobody to read them.
func (f *files) note(file, remark string) {
	if note := printable(file + ": " + remark); f != nil && !slices.Contains(f.notes, note) {
		f.notes = append(f.notes, note)
	}
}

// locate returns the path, from the working folder, of a file that the scene names.
func (f *files) locate(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.folder, name)
}

func (f *files) open(path string, options model.Options) (*model.Model, *Error) {
	r := request{path, options}
	if m := f.models[r]; m != nil {
		return m, nil
	}
	m, err := f.read(r.path, options)
	if err != nil {
		return nil, err
	}
	if f.models == nil {
		f.models = map[request]*model.Model{}
	}
	f.models[r] = m
	for _, note := range m.Notes {
		if !slices.Contains(f.notes, note) {
			f.notes = append(f.notes, note)
		}
	}
	return m, nil
}
