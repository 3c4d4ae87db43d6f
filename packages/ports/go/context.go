package seedpath

import (
	"strconv"

	"seedpath/internal/stored"
)

// contextCodes gives the code of a wrong value by its key, as rule manifest-11 does.
var contextCodes = map[string]Code{
	"scheme":      InvalidScheme,
	"global_seed": InvalidGlobalSeed,
	"task_id":     InvalidTaskID,
	"rep_index":   InvalidRepetition,
	"path_prefix": InvalidPath,
	"record":      InvalidOptions,
}

// SaveContext writes a generator without its log as one JSON object, which [RestoreContext] and seedpath's other
// languages read. Use it to hand a scoped generator to another process.
//
// A generator that is not of this package is refused with [InvalidContext], since its seeds may depend on anything.
func SaveContext(generator Generator) ([]byte, error) {
	s, err := ownScope(generator, InvalidContext)
	if err != nil {
		return nil, err
	}
	data := stored.AppendText(append(s.appendStoredHead(nil, s.repetition), `,"path_prefix":`...), s.prefix())
	return append(strconv.AppendBool(append(data, `,"record":`...), s.log != nil), '}'), nil
}

// RestoreContext gives the generator of a saved context, with an empty log.
//
// A context that is not a JSON object, lacks a key or was saved by a custom generator is refused with [InvalidContext],
// one of another format with [UnsupportedFormat], and a wrong value with its own code, such as [InvalidRepetition].
func RestoreContext(data []byte) (Generator, error) {
	saved := stored.Open(data)
	options := Options{Scheme: takeScheme(saved), Disabled: saved.TakeNull("global_seed")}
	if !options.Disabled {
		options.GlobalSeed = takeGlobalSeed(saved)
	}
	var task string
	hasTask := !saved.TakeNull("task_id")
	if saved.StartsWith("task_id", '"') {
		task = saved.Text("task_id")
	} else if hasTask {
		task = saved.Decimal("task_id", "a string, an integer or null")
	}
	repetition, prefix := takeRepetition(saved), saved.Text("path_prefix")
	options.NoLog = !stored.Take[bool](saved, "record", "true or false")
	// The keys of a custom generator are checked too, so that a damaged one cannot pass for the built-in generator's.
	hasOwnOptions := saved.Has("own_options") && len(stored.Take[[]string](saved, "own_options", "a list of names")) > 0
	restorable := !saved.Has("restorable") || stored.Take[bool](saved, "restorable", "true or false")
	if fault := saved.Fault(); fault != nil {
		code := InvalidContext
		if own, found := contextCodes[fault.Key]; found && fault.Cause == stored.WrongValue {
			code = own
		}
		return nil, refuse(storedCode(fault, code), "the saved context cannot be restored: %v", fault)
	}
	if options.Scheme == Custom || hasOwnOptions || !restorable {
		return nil, refuse(InvalidContext,
			"the context was saved by a custom generator, and this one would give other seeds; restore it with that generator")
	}

	generator, err := NewWithOptions(options)
	if err != nil {
		return nil, err
	}
	if hasTask {
		generator = generator.ForTask(task)
	}
	if repetition != NoRepetition {
		generator = generator.ForRepetition(repetition)
	}
	return generator.Child(prefix), nil
}
