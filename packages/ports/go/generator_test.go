package seedpath

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"sync"
	"testing"
	"time"
)

func newRoot(t *testing.T, scheme Scheme) Generator {
	t.Helper()
	root, err := New(IntSeed(42), scheme)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func wantRefusal(t *testing.T, err error, code Code, mention string) {
	t.Helper()
	var refusal *Error
	if !errors.As(err, &refusal) || refusal.Code != code || !strings.Contains(err.Error(), mention) {
		t.Errorf("got %v, want %s mentioning %s", err, code, mention)
	}
}

func TestIntSeedKeepsEveryDigit(t *testing.T) {
	for want, got := range map[string]GlobalSeed{
		"0":                    IntSeed(0),
		"-9223372036854775808": IntSeed(int64(math.MinInt64)),
		"18446744073709551615": IntSeed(uint64(math.MaxUint64)),
		"1000000000":           IntSeed(time.Second), // its String method must play no part
	} {
		if parsed, err := ParseSeed(want); err != nil || got != parsed {
			t.Errorf("got %v, want %s (%v)", got, want, err)
		}
	}
}

func TestGlobalSeedSurvivesJSON(t *testing.T) {
	saved, _ := json.Marshal(IntSeed(int64(1<<53 + 1)))
	var restored GlobalSeed
	if err := json.Unmarshal(saved, &restored); err != nil || restored.String() != "9007199254740993" {
		t.Errorf("%s came back as %v (%v)", saved, restored, err)
	}
	wantRefusal(t, json.Unmarshal([]byte(`"007"`), &restored), InvalidGlobalSeed, `"007"`)
}

func TestNewRefusesWhatWasNeverSetOrMisspelled(t *testing.T) {
	_, err := New(GlobalSeed{}, Classic)
	wantRefusal(t, err, InvalidGlobalSeed, "IntSeed")
	_, err = New(IntSeed(42), "Wide")
	wantRefusal(t, err, InvalidScheme, `"Wide"`)
}

func TestGlobalSeedTellsDisabledFromZero(t *testing.T) {
	root, _ := New(IntSeed(0), Wide)
	if global, ok := root.ForTask("t").GlobalSeed(); !ok || global != IntSeed(0) {
		t.Errorf("got %v, %v", global, ok)
	}
	if _, ok := Disabled().ForTask("t").GlobalSeed(); ok {
		t.Error("a disabled generator has a global seed")
	}
	if Disabled().ForTask("t").ForRepetition(0).Child("c") != Disabled() {
		t.Error("a program can no longer tell a disabled generator by comparing it")
	}
}

func TestBadScopeRefusesEveryLaterDerivation(t *testing.T) {
	task := newRoot(t, Classic).ForTask("t")
	_, err := task.ForRepetition(-1).DeriveConstantSeed("agent")
	wantRefusal(t, err, InvalidRepetition, "-1")
	_, err = task.Child("caf\xe9").ForRepetition(-1).DeriveSeed("agent")
	wantRefusal(t, err, InvalidText, `"caf\xe9"`)
	_, err = task.ForTask("\xff").ForTask("t").ForRepetition(0).DeriveSeed("agent")
	wantRefusal(t, err, InvalidText, `"\xff"`)
	if log := task.SeedLog(); len(log) != 0 {
		t.Errorf("refused calls logged %v", log)
	}
}

func TestSeedLogIsACopy(t *testing.T) {
	run := newRoot(t, Classic).ForTask("t").ForRepetition(0)
	run.DeriveSeed("agent")
	run.SeedLog()["agent"] = 1
	if got := run.SeedLog()["agent"]; got != 1353160734 {
		t.Errorf("got %d", got)
	}
}

func TestLongRunKeepsTheLatestSeedInBoundedMemory(t *testing.T) {
	task := newRoot(t, Wide).ForTask("t")
	want := map[string]int64{}
	want["judge"], _ = task.DeriveConstantSeed("judge")
	for index := range int64(40_000) {
		want["agent"], _ = task.ForRepetition(index).DeriveSeed("agent")
	}
	if size := cap(task.(*scope).log.journal); size > (growthFactor+1)*maxJournalBytes {
		t.Errorf("the journal grew to %d bytes", size)
	}
	if got := task.SeedLog(); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGoroutinesShareOneLog(t *testing.T) {
	const workers, seeds = 8, 1000
	work := func(run Generator, worker int) {
		child := run.Child(fmt.Sprint("worker", worker))
		for index := range seeds {
			child.DeriveSeed(fmt.Sprint(index))
			if index == seeds/2 {
				run.SeedLog()
			}
		}
	}
	root := newRoot(t, Wide)
	serial, shared := root.ForTask("t").ForRepetition(0), root.ForTask("t").ForRepetition(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Add(1)
		go func() {
			defer group.Done()
			work(shared, worker)
		}()
	}
	for worker := range workers {
		work(serial, worker)
	}
	group.Wait()
	if got := shared.SeedLog(); len(got) != workers*seeds || !maps.Equal(got, serial.SeedLog()) {
		t.Errorf("the shared log of %d seeds differs from the serial one", len(got))
	}
}

func TestDerivingAllocatesNothingPerSeed(t *testing.T) {
	for _, scheme := range []Scheme{Classic, Wide} {
		tools := newRoot(t, scheme).ForTask("t").ForRepetition(0).Child("tools")
		if count := testing.AllocsPerRun(1000, func() { tools.DeriveSeed("weather") }); count != 0 {
			t.Errorf("%s allocates %v times a seed", scheme, count)
		}
	}
}
