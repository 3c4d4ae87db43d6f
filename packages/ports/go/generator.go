// Package seedpath derives seeds from names. A seed is a pure function of a global seed, a task, a repetition and a
// path, so adding, reordering or parallelising components leaves every other seed alone, and seedpath's other
// languages give the same numbers.
package seedpath

// Generator gives the seeds of one scope. Scoping returns a new generator and leaves the original as it was.
// The generators of this package are safe for concurrent use.
//
// The scoping methods return no error, so that they chain. When one is given bad input, every derivation from its
// result, and from anything scoped from that, is refused with the cause.
//
// Implement Generator to supply seeds of your own. A type that wraps another generator should hold it in a named
// field: if it were embedded, its scoping methods would be promoted and would return generators without the wrapper.
type Generator interface {
	// GlobalSeed gives the global seed, or false when seeding is disabled.
	GlobalSeed() (GlobalSeed, bool)
	// ForTask enters a task, with no repetition, no path prefix and a new, empty log.
	// Write an integer task id in decimal, as strconv.Itoa does.
	ForTask(task string) Generator
	// ForRepetition enters a repetition, from 0 to 2^53 - 1. The task, the prefix and the log stay.
	ForRepetition(index int64) Generator
	// Child adds name to the path prefix: Child("tools").DeriveSeed("weather") is DeriveSeed("tools/weather").
	Child(name string) Generator
	// DeriveSeed gives and logs the seed of name in this task and repetition. Seeds are from 0 to 2^53 - 1.
	// The error is an [*Error], or [ErrDisabled].
	DeriveSeed(name string) (int64, error)
	// DeriveConstantSeed is DeriveSeed for a seed that all repetitions of the task share. It needs no repetition.
	DeriveConstantSeed(name string) (int64, error)
	// SeedLog gives a copy of the task's log: the latest seed of each full path.
	SeedLog() map[string]int64
}

// Options describes a root generator.
type Options struct {
	// GlobalSeed is required, unless Disabled is set.
	GlobalSeed GlobalSeed
	// Scheme is required. A disabled generator only writes it to manifests and saved contexts.
	Scheme Scheme
	// Disabled turns seeding off, whatever GlobalSeed is. Unlike [Disabled], such a generator keeps its scope.
	Disabled bool
	// NoLog keeps the log empty, and the seeds stay the same. A log holds a record for each path in each repetition,
	// which a task of very many repetitions may have no room for. Without a log there can be no manifest.
	NoLog bool
}

// New gives the root generator of an experiment.
func New(global GlobalSeed, scheme Scheme) (Generator, error) {
	return NewWithOptions(Options{GlobalSeed: global, Scheme: scheme})
}

// NewWithOptions is [New] with more choices.
func NewWithOptions(options Options) (Generator, error) {
	root := &scope{scheme: options.Scheme, repetition: NoRepetition}
	if !options.Disabled {
		if options.GlobalSeed == (GlobalSeed{}) {
			return nil, refuse(InvalidGlobalSeed, "the global seed was never set; make one with IntSeed or ParseSeed")
		}
		root.global = options.GlobalSeed
	}
	if root.scheme != Classic && root.scheme != Wide {
		return nil, refuse(InvalidScheme, "there is no scheme %.40q; use %q or %q", root.scheme, Classic, Wide)
	}
	if !options.NoLog {
		root.log = new(seedLog)
	}
	return root, nil
}

// Disabled gives a generator without a global seed. It and all that is scoped from it answer every derivation with
// [ErrDisabled] and log nothing. It forgets its task too, so use [Options.Disabled] for one that is to be stored.
func Disabled() Generator {
	return disabled{}
}

type disabled struct{}

func (disabled) GlobalSeed() (GlobalSeed, bool)           { return GlobalSeed{}, false }
func (d disabled) ForTask(string) Generator               { return d }
func (d disabled) ForRepetition(int64) Generator          { return d }
func (d disabled) Child(string) Generator                 { return d }
func (disabled) DeriveSeed(string) (int64, error)         { return 0, ErrDisabled }
func (disabled) DeriveConstantSeed(string) (int64, error) { return 0, ErrDisabled }
func (disabled) SeedLog() map[string]int64                { return map[string]int64{} }
