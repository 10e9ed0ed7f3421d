package trace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

var samples = []string{"testdata/list.txt", "testdata/presentmon.csv", "testdata/mangohud.csv", "testdata/unreal.csv", "testdata/fraps.csv"}

func millis(values ...float64) (frames []time.Duration) {
	for _, value := range values {
		frames = append(frames, time.Duration(value*1e6+0.5))
	}
	return frames
}

func TestSamplesAsPeopleSaveThem(t *testing.T) {
	want := millis(16.6712, 16.5903, 33.4021, 16.7004, 3012.5, 16.6431, 17.0125, 16.3377)
	for name, save := range map[string]func(string) string{
		"clean":           strings.Clone,
		"byte-order mark": func(text string) string { return "\ufeff" + text },
		"UTF-16": func(text string) string {
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return text
		},
		"CRLF":          strings.NewReplacer("\n", "\r\n").Replace,
		"CR":            strings.NewReplacer("\n", "\r").Replace,
		"tabs":          strings.NewReplacer(",", "\t").Replace,
		"decimal comma": strings.NewReplacer(",", ";", ".", ",").Replace,
		"spaces":        strings.NewReplacer(",", " , ").Replace,
		"blank rows":    strings.NewReplacer("\n", "\n,,\n\n").Replace,
		"capitals":      strings.ToUpper,
		"a title":       func(text string) string { return "Boss fight\n# second try\n" + text },
		"no last break": strings.TrimSpace,
		"quotes": func(text string) string {
			return `"` + strings.NewReplacer(",", `","`, "\n", "\"\n\"").Replace(strings.TrimSpace(text)) + `"`
		},
	} {
		for _, path := range samples {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if got, err := read(strings.NewReader(save(string(data))), ""); !slices.Equal(got.Frames, want) || got.Notes != nil {
				t.Errorf("%s, %s: %v, %v", path, name, got, err)
			}
		}
	}
}

const (
	presentMon = "Application,ProcessID,SwapChainAddress,msBetweenPresents,Dropped\n"
	twoGames   = presentMon + "a.exe,1,0xA,16,0\nb.exe,2,0xB,7,0\nb.exe,2,0xC,9,0\na.exe,1,0xA,17,1\n"

	afterburner = "00, 1-2-2027 10:00:00, Log\n01, 1-2-2027 10:00:00, A card\n02, 1-2-2027 10:00:00, Framerate  ,Frametime  \n" +
		"03, 1-2-2027 10:00:00, 0  ,FPS  ,0.000,200.000,10,\n03, 1-2-2027 10:00:00, 1  ,ms  ,0.000,50.000,10,\n"
	capFrameX = `{"Hash":"0","Info":{"ProcessName":"game.exe"},"Runs":[
		{"CaptureData":{"MsBetweenPresents":[16.5,null,17],"PcLatency":null,"Dropped":[false,true,false]}},
		{"CaptureData":{"MsBetweenPresents":[3000]}}]}`
)

func TestForms(t *testing.T) {
	for _, test := range []struct {
		text, process string
		want          []time.Duration
		note          string
	}{
		{text: "16.5, 17,3000", want: millis(16.5, 17, 3000)},
		{text: "[\n 16.5,\n 17\n]", want: millis(16.5, 17)},
		{text: "16.5 ms\n3,000.5ms # a stall", want: millis(16.5, 3000.5)},
		{text: "16.5\n3,000\n", want: millis(16.5, 3000)},
		{text: "frame time (ms)\n0.01\n0.02", want: millis(0.01, 0.02)},
		{text: "take 2\n16\n17", want: millis(16, 17), note: `line 1: "take 2" was taken for a title`},
		{text: "frame;FrameTime\n1;16,667\n2;16,668", want: millis(16.667, 16.668)},
		{text: twoGames, process: "A", want: millis(16, 17)},
		{text: twoGames, process: "0xc", want: millis(9)},
		{text: presentMon + "dwm.exe,9,0x9,5,0\na.exe,1,0xA,16,0\n", want: millis(16), note: `playing "a.exe"`},
		{text: twoGames + "a.exe,1,0x0,5,0\n", process: "1", want: millis(16, 17)},
		{text: presentMon + "a.exe,1,0xA,NA,0\na.exe,1,0xA,16,0\n" + presentMon + "a.exe,1,0xA,17,0\na.exe,1,0xA,1", want: millis(16, 17)},
		{text: "FrameType,FrameTime\nAMD AFMF,0\nApplication,33\n", want: millis(33), note: "did not render"},
		{text: "v1\nv0.8.4\n---SYSTEM INFO---\nos,cpu\nx,y\n---FRAME METRICS---\nfps,frametime,elapsed\n50,20,2\n", want: millis(20)},
		{text: "fps,frametime,elapsed\n50,20000,20000000\n40,25000,45000000\n", want: millis(20, 25)},
		{text: "fps,frametime,elapsed\n50,20,100000000\n50,20,200000000\n", want: millis(20, 20), note: "log_interval=0"},
		{text: "Frame,Frame Time (s)\n1,0.016\n2,3\n", want: millis(16, 3000)},
		{text: "n,frame_time_us\n1,16000\n", want: millis(16)},
		{text: "n,Frametime [µs]\n1,16000\n", want: millis(16)},
		{text: "n,FrameTimeNs\n1,16000000\n", want: millis(16)},
		{text: "n,frame times in seconds\n1,0.5\n", want: millis(500)},
		{text: "n,frametimes\n1,16\n", want: millis(16)},
		{text: "n,frametime (ms)\n1,0.02\n", want: millis(0.02)},
		{text: "fps,frametime\n20000,0.05\n", want: millis(0.05)},
		{text: "Frame Time (s)\n0.016\n0.017\n", want: millis(16, 17)},
		{text: "Sam's\n16\n", want: millis(16)},
		{text: "n,frametime\n,s\n1,0.016\n", want: millis(16)},
		{text: presentMon + "name,id,address,(ms),flag\na.exe,1,0xA,16,0\n", want: millis(16)},
		{text: presentMon + "text,,,number,\na.exe,1,0xA,16,0\n", want: millis(16)},
		{text: presentMon + "a.exe,1,0xA,16,0\nTotal,1,,16,0\n,,,16,0\n", want: millis(16), note: `line 3: "Total,1,,16,0" was taken for a summary`},
		{text: presentMon + "Max,1,0xA,16,0\n", want: millis(16)},
		{text: "n,frametime\n1,16\n2,17\nTotal,33\nAverage:,16.5\n", want: millis(16, 17), note: "summary"},
		{text: "FrameType,MsBetweenPresents\nAMD AFMF,8\nApplication,8\n", want: millis(8, 8), note: "playing 1 generated frames too"},
		{text: "timestamp (s)\n10\n10.016\n13.016\n", want: millis(16, 3000)},
		{text: afterburner + "80, 1-2-2027 10:00:01, 60, 16.5\n80, 1-2-2027 10:00:02, 0, 0.000\n80, 1-2-2027 10:00:03, N/A, N/A\n" +
			"00, 1-2-2027 11:00:00, Log\n02, 1-2-2027 11:00:00, Frametime, Power\n80, 1-2-2027 11:00:01, 110.25, 200\n",
			want: millis(16.5, 110.25), note: "samples and not every frame"},
		{text: "\ufeff\n" + capFrameX, process: "game", want: millis(16.5, 17, 3000), note: "its 2 runs"},
		{text: string(Encode(millis(0.000001, 16.666667, 3000))), want: millis(0.000001, 16.666667, 3000)},
	} {
		got, err := read(strings.NewReader(test.text), test.process)
		notes := strings.Join(got.Notes, "\n")
		if !slices.Equal(got.Frames, test.want) || !strings.Contains(notes, test.note) || (notes == "") != (test.note == "") {
			t.Errorf("%q: %v, %v", test.text, got, err)
		}
	}
}

func TestMistakesAndAmbiguities(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "no frame times",
		"0\n0\n":                                "no frame times",
		presentMon:                              "no frame times",
		"16\n\nsoon\n":                          `line 3: "soon" is not a frame time`,
		"NaN\n16\n":                             `line 1: "NaN" is not`,
		"16\n#DIV/0!\n":                         `line 2: "#DIV/0!" is not`,
		"16\n-4\n":                              `line 2: "-4" is negative`,
		"16\n1e300\n":                           "past the limit of 24 h",
		"16\n3,000\n":                           "decimal comma or a separator of thousands",
		"16,5":                                  "one number or several",
		"1,16\n2,17\n":                          "two columns",
		"t,dt\n0.1,16.5\n0.2,16.5\n":            "several numbers",
		"fps\n60\n59\n":                         "must be in milliseconds",
		"0.016\n0.017\n3\n":                     "look like seconds",
		strings.Repeat("16667\n", 20):           "look like microseconds",
		"timestamp (s)\n1\n2\n1000000\n":        `line 4: "1000000" takes the trace past`,
		"0 16 33 50 66 83 100 116 133 150":      "like timestamps",
		"ms\n0 16 33 50 66 83 100 116 133 150":  `"timestamp (ms)"`,
		"n,frametime\n1,0.016\n2,0.017\n3,12\n": "look like seconds",
		"fps,frametime\n60,0.016\n":             "look like seconds",
		"n,frametime\n" + strings.Repeat("1,2777\n", 10):          "look like microseconds",
		"n,frametime\n" + strings.Repeat("1,16666667\n", 3):       "look like nanoseconds",
		"Frame, Time (ms)\n1, 17\n2, 16\n":                        `line 3: "16" is earlier than the time before it`,
		"Frame, Time (ms)\n1, 0\n":                                "no frame times",
		"frames per second\n60\n":                                 "frame rates",
		capFrameX[:90]:                                            "cut short",
		`{"version": 1}`:                                          "no Runs",
		`{"Runs":[{"CaptureData":{"MsBetweenPresents":[1,-2]}}]}`: "frame 2: -2 is negative",
		`{"Runs":[{"CaptureData":{"MsBetweenPresents":["x"]}}]}`:  "has no string in Runs.CaptureData.MsBetweenPresents",
		"1\x006\x00":                         "not text",
		twoGames:                             `"b.exe" (process "2", swap chain "0xC", 1 frames)`,
		presentMon + "a.exe,1,0xA,16,5,0\n":  "has 6 columns and the header has 5",
		presentMon + "a.exe\nb,1,0xA,16,0\n": "line 2: \"a.exe\" has too few columns",
		"16\n\x1b[2J\n":                      `"\x1b[2J"`,
		strings.Repeat("1\n", MaxFrames+1):   "more frames or lines than the limit",
	} {
		if got, err := read(strings.NewReader(text), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %d frames, %v; want %q", text, len(got.Frames), err, want)
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.csv")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, MaxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(path, ""); err == nil || !strings.Contains(err.Error(), "huge.csv: the file is over the limit") {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	for _, path := range samples {
		data, _ := os.ReadFile(path)
		f.Add(string(data))
	}
	f.Add(twoGames)
	f.Add(capFrameX)
	f.Add(afterburner + "80, 1:00, 60, 16.5\n")
	f.Add("ms\n16,5\n1.000,5")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := read(strings.NewReader(text), "")
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\r\x00") {
				t.Fatalf("control characters in %q", err)
			}
			return
		}
		if slices.Min(got.Frames) < 0 || slices.Max(got.Frames) == 0 || slices.Max(got.Frames) > MaxLength {
			t.Fatal(got)
		}
	})
}
