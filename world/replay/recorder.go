package replay

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Header returns the bytes that a recording starts with.
func Header(s *scene.Scene, settings Settings) ([]byte, error) {
	sceneJSON, err := s.Encode(scene.JSON)
	if err != nil {
		return nil, err
	}
	settings.Scene = s.Name
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // which is a valid level
	err = json.NewEncoder(zip).Encode(settings)
	_, writeErr := zip.Write(sceneJSON)
	if err = cmp.Or(err, writeErr, zip.Close()); err != nil {
		return nil, err
	}
	header := binary.LittleEndian.AppendUint32([]byte(magic), version)
	header = binary.LittleEndian.AppendUint32(header, uint32(packed.Len()))
	header = append(header, packed.Bytes()...)
	return binary.LittleEndian.AppendUint32(header, crc32.ChecksumIEEE(header)), nil
}

// Recorder appends a runner's ticks to a recording.
type Recorder struct {
	// Stopped, if set, is called once, when a tick cannot be written. The ticks kept still play.
	Stopped func(kept int64, err error)

	out      io.Writer
	ticks    int64
	written  int
	checksum uint32
	buffer   []byte
	err      error
}

// Record writes each of a runner's ticks to out as it ends, in one write. The runner is at tick 0,
// and out has had the [Header].
func Record(runner *world.Runner, out io.Writer) *Recorder {
	r := &Recorder{out: out}
	runner.Groups.EveryTick.Add(func(float64) { r.append(runner.World(), runner.LastTick()) })
	return r
}

// Finish marks the recording as whole, or returns the error that stopped it. No tick may follow.
func (r *Recorder) Finish() error {
	if r.err == nil {
		r.err = r.write([]byte{endRecord})
	}
	return r.err
}

func (r *Recorder) append(w *world.World, tick world.TickInfo) {
	if r.err != nil || tick.Repeated {
		return
	}
	data := r.buffer[:0]
	if w.Tick() != r.ticks+1 {
		data = binary.LittleEndian.AppendUint64(append(data, rewindRecord), uint64(w.Tick()-1))
	}
	for _, command := range tick.Commands {
		// The world has ignored any that fails its check.
		if command.Check() == nil {
			data = command.Append(append(data, commandRecord))
		}
	}
	if r.err = r.write(binary.LittleEndian.AppendUint64(append(data, tickRecord), w.Hash())); r.err == nil {
		r.ticks = w.Tick()
	} else if r.Stopped != nil {
		r.Stopped(r.ticks, r.err)
	}
}

// write appends records and their checksum.
func (r *Recorder) write(records []byte) error {
	r.checksum = crc32.Update(r.checksum, crc32.IEEETable, records)
	r.buffer = binary.LittleEndian.AppendUint32(records, r.checksum)
	if r.written += len(r.buffer); r.written > maxRecordBytes {
		return fmt.Errorf("a recording holds at most %d MiB of ticks", maxRecordBytes>>20)
	}
	_, err := r.out.Write(r.buffer)
	return err
}
