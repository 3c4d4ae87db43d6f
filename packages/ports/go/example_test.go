package seedpath_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"seedpath"
)

func ExampleDisabled() {
	_, err := seedpath.Disabled().ForTask("t").DeriveSeed("agent")
	fmt.Println(errors.Is(err, seedpath.ErrDisabled))
	// Output: true
}

// paired gives repetitions 2k and 2k + 1 the same seeds, for a paired comparison.
type paired struct{ inner seedpath.Generator }

func (p paired) ForRepetition(index int64) seedpath.Generator {
	return paired{p.inner.ForRepetition(index >> 1)}
}
func (p paired) ForTask(task string) seedpath.Generator  { return paired{p.inner.ForTask(task)} }
func (p paired) Child(name string) seedpath.Generator    { return paired{p.inner.Child(name)} }
func (p paired) GlobalSeed() (seedpath.GlobalSeed, bool) { return p.inner.GlobalSeed() }
func (p paired) SeedLog() map[string]int64               { return p.inner.SeedLog() }
func (p paired) DeriveSeed(name string) (int64, error)   { return p.inner.DeriveSeed(name) }
func (p paired) DeriveConstantSeed(name string) (int64, error) {
	return p.inner.DeriveConstantSeed(name)
}

func ExampleGenerator_custom() {
	root, err := seedpath.New(seedpath.IntSeed(42), seedpath.Classic)
	if err != nil {
		log.Fatal(err)
	}
	task := paired{root}.ForTask("t")
	fmt.Println(task.ForRepetition(0).DeriveSeed("agent"))
	fmt.Println(task.ForRepetition(1).DeriveSeed("agent"))
	// Output:
	// 1353160734 <nil>
	// 1353160734 <nil>
}

func ExampleContentID() {
	fmt.Println(seedpath.ContentID("What is 2+2?", "4"))
	// Output: 663cacc09d9f6b94 <nil>
}

func ExampleWriteManifest() {
	root, err := seedpath.New(seedpath.IntSeed(42), seedpath.Classic)
	if err != nil {
		log.Fatal(err)
	}
	task := root.ForTask("t")
	if _, err := task.ForRepetition(0).DeriveSeed("agent"); err != nil {
		log.Fatal(err)
	}
	if err := seedpath.WriteManifest(os.Stdout, task); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"format":1,"scheme":"classic","global_seed":42,"task_id":"t","rep_index":0,"seeds":{"agent":1353160734},"constant_seeds":{}}
}

func ExampleReadManifest() {
	file := strings.NewReader(`{"format":1,"scheme":"classic","global_seed":42,"task_id":"t","rep_index":0,` +
		`"seeds":{"agent":1353160734},"constant_seeds":{}}`)
	rows, err := seedpath.ReadManifest(file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rows[0].Task, rows[0].Repetition, rows[0].Seeds)
	// Output: t 0 map[agent:1353160734]
}

func ExampleSaveContext() {
	root, err := seedpath.New(seedpath.IntSeed(42), seedpath.Classic)
	if err != nil {
		log.Fatal(err)
	}
	saved, err := seedpath.SaveContext(root.ForTask("t").ForRepetition(0))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(saved))

	// This part can run in another process.
	run, err := seedpath.RestoreContext(saved)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.DeriveSeed("agent"))
	// Output:
	// {"format":1,"scheme":"classic","global_seed":42,"task_id":"t","rep_index":0,"path_prefix":"","record":true}
	// 1353160734 <nil>
}
