package seedpath_test

import (
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"seedpath"
	"seedpath/internal/check"
)

const (
	head         = `{"format":1,"scheme":"classic","global_seed":42,"task_id":"t","rep_index":0,`
	savedContext = head + `"path_prefix":"","record":true}`
	manifestLine = head + `"seeds":{"agent":1353160734},"constant_seeds":{}}` + "\n"
)

func classicRoot() seedpath.Generator {
	return check.Must(seedpath.New(seedpath.IntSeed(42), seedpath.Classic))
}

func TestWhatCannotBeStoredIsRefusedAndNothingIsWritten(t *testing.T) {
	task := classicRoot().ForTask("t")
	unseeded, _ := seedpath.NewWithOptions(seedpath.Options{Scheme: seedpath.Classic, Disabled: true})
	for what, c := range map[string]struct {
		generator         seedpath.Generator
		manifest, context seedpath.Code
	}{
		"a custom generator":    {paired{task}, seedpath.InvalidManifest, seedpath.InvalidContext},
		"a wrapper that embeds": {struct{ seedpath.Generator }{task}, seedpath.InvalidManifest, seedpath.InvalidContext},
		"nil":                   {nil, seedpath.InvalidManifest, seedpath.InvalidContext},
		"a negative repetition": {task.ForRepetition(seedpath.NoRepetition), seedpath.InvalidRepetition, seedpath.InvalidRepetition},
		"a malformed child":     {task.Child("\xff"), seedpath.InvalidText, seedpath.InvalidText},
		"a disabled, bad task":  {unseeded.ForTask("\xff"), seedpath.InvalidText, seedpath.InvalidText},
		"one without a scope":   {seedpath.Disabled().ForTask("t"), seedpath.InvalidManifest, seedpath.InvalidContext},
	} {
		var written strings.Builder
		check.Refused(t, what, seedpath.WriteManifest(&written, task, c.generator), c.manifest)
		check.Refused(t, what, check.ErrorOf(seedpath.SaveContext(c.generator)), c.context)
		if written.Len() > 0 {
			t.Errorf("%s left %q behind", what, written.String())
		}
	}
}

func TestStoredBytesThatAreNotUTF8AreNeverReplaced(t *testing.T) {
	context := strings.Replace(savedContext, `"t"`, "\"\xff\"", 1)
	check.Refused(t, context, check.ErrorOf(seedpath.RestoreContext([]byte(context))), seedpath.InvalidText)
	for _, text := range []string{`"t"`, `"agent"`} {
		line := strings.Replace(manifestLine, text, "\"\xed\xa0\x80\"", 1)
		check.Refused(t, line, check.ErrorOf(seedpath.ReadManifest(strings.NewReader(line))), seedpath.InvalidText)
	}
}

func TestAStoredNumberIsNeverRounded(t *testing.T) {
	restore := func(old, replacement string) (seedpath.Generator, error) {
		return seedpath.RestoreContext([]byte(strings.Replace(savedContext, old, replacement, 1)))
	}
	for number, want := range map[string]string{"9007199254740993": "9007199254740993", "42.0": "42", "-0": "0"} {
		if got, _ := check.Must(restore("42", number)).GlobalSeed(); got.String() != want {
			t.Errorf("the global seed %s became %v", number, got)
		}
	}
	for _, number := range []string{"1.0000000000000000001", "1e-400", "9007199254740991.4", "18446744073709551616"} {
		check.Refused(t, number, check.ErrorOf(restore(`"rep_index":0`, `"rep_index":`+number)), seedpath.InvalidRepetition)
	}
}

func TestDamagedKeysOfACustomGeneratorAreRefused(t *testing.T) {
	for _, member := range []string{`"own_options":"salt"`, `"own_options":null`, `"restorable":0`, `"restorable":null`} {
		context := strings.TrimSuffix(savedContext, "}") + "," + member + "}"
		check.Refused(t, context, check.ErrorOf(seedpath.RestoreContext([]byte(context))), seedpath.InvalidContext)
	}
}

func TestErrorsOfTheFileReachTheCaller(t *testing.T) {
	cut := io.MultiReader(strings.NewReader(manifestLine+manifestLine[:20]), iotest.ErrReader(os.ErrClosed))
	if rows, err := seedpath.ReadManifest(cut); rows != nil || !errors.Is(err, os.ErrClosed) {
		t.Errorf("reading gave %v and %v", rows, err)
	}
	reader, writer := io.Pipe()
	reader.Close()
	if err := seedpath.WriteManifest(writer, classicRoot().ForTask("t")); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("writing gave %v", err)
	}
}

func TestADamagedLineIsNamedByItsNumber(t *testing.T) {
	_, err := seedpath.ReadManifest(strings.NewReader(manifestLine + "\n" + strings.Replace(manifestLine, "135", "-135", 1)))
	if err == nil || !strings.Contains(err.Error(), "line 3") || !strings.Contains(err.Error(), `"agent"`) {
		t.Errorf("got %v, want line 3 and its path", err)
	}
}

// The records are enough to fold the log's journal several times, and manifests are written in the meantime.
func TestAManifestHoldsEverySeedOfManyGoroutines(t *testing.T) {
	const repetitions, paths = 8, 1000
	task := classicRoot().ForTask("t")
	var workers sync.WaitGroup
	for repetition := range int64(repetitions) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for path := range paths {
				check.Must(task.ForRepetition(repetition).DeriveSeed(strconv.Itoa(path)))
			}
			if err := seedpath.WriteManifest(io.Discard, task); err != nil {
				t.Error(err)
			}
		}()
	}
	workers.Wait()

	var manifest strings.Builder
	if err := seedpath.WriteManifest(&manifest, task); err != nil {
		t.Fatal(err)
	}
	found := 0
	for _, row := range check.Must(seedpath.ReadManifest(strings.NewReader(manifest.String()))) {
		for path, seed := range row.Seeds {
			if seed == check.Must(task.ForRepetition(row.Repetition).DeriveSeed(path)) {
				found++
			}
		}
	}
	if found != repetitions*paths {
		t.Errorf("the manifest has %d right seeds, want %d", found, repetitions*paths)
	}
}
