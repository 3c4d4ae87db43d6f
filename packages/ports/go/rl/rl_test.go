package rl_test

import (
	"testing"

	"seedpath"
	"seedpath/internal/check"
	"seedpath/rl"
)

func root() seedpath.Generator { return check.Must(seedpath.New(seedpath.IntSeed(42), seedpath.Wide)) }

func counterOf(root seedpath.Generator) *rl.Counter {
	return check.Must(rl.NewCounter(root.ForTask("t"), "train", rl.Options{Constant: true}))
}

func TestARefusedIndexIsNotCounted(t *testing.T) {
	for _, counter := range []*rl.Counter{counterOf(root()), counterOf(seedpath.Disabled())} {
		check.Must(counter.Start(4))
		check.Refused(t, "a negative index", check.ErrorOf(counter.Start(-1)), seedpath.InvalidEpisode)
		if got := check.Must(counter.Next()).Index(); got != 5 {
			t.Errorf("the next episode is %d, want 5", got)
		}
		check.Must(counter.Start(1<<53 - 1))
		check.Refused(t, "the episode after the last", check.ErrorOf(counter.Next()), seedpath.InvalidEpisode)
	}
}

func TestANewCounterResumesFromAnIndex(t *testing.T) {
	first := counterOf(root())
	check.Must(first.Next())
	resumed := check.Must(counterOf(root()).Start(first.NextIndex()))
	if want := check.Must(first.Next()); resumed != want {
		t.Errorf("resumed at %v, want %v", resumed, want)
	}
}

func TestWithoutAGlobalSeedActionsTakeFreshEntropy(t *testing.T) {
	episode := check.Must(counterOf(seedpath.Disabled()).Next())
	_, hasSeed := episode.Seed()
	_, hasActionSeed := episode.ActionSeed()
	first, second := episode.NewActionStream(), episode.NewActionStream()
	if hasSeed || hasActionSeed || first.Uint64() == second.Uint64() {
		t.Errorf("the episode %v is seeded", episode)
	}
}

func TestMisuseIsRefusedAndDoesNotRunUnseeded(t *testing.T) {
	check.Refused(t, "the zero counter", check.ErrorOf(new(rl.Counter).Next()), seedpath.InvalidOptions)
	check.Refused(t, "no task", check.ErrorOf(rl.NewCounter(root(), "train", rl.Options{})), seedpath.MissingTask)
	check.Refused(t, "no repetition",
		check.ErrorOf(rl.NewVector(root().ForTask("t"), "train", 2, rl.Options{})), seedpath.MissingRepetition)
	check.Refused(t, "-1 members", check.ErrorOf(rl.NewVector(root(), "train", -1, rl.Options{})), seedpath.InvalidOptions)
	check.Refused(t, "a negative root seed", check.ErrorOf(rl.EpisodeAt(-1, 0)), seedpath.InvalidDerivedSeed)
}
