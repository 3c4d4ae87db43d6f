package seedpath

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const maxRepetition int64 = 1<<53 - 1

// scope is the Generator of the built-in schemes. Only its log changes after it is made.
type scope struct {
	global     GlobalSeed // the zero value when seeding is disabled
	scheme     Scheme
	task       string
	repetition int64 // or NoRepetition
	// The start of the message is written once for all seeds of the scope. Each is "" until its scope is entered.
	taskHead       string // the fields of the global seed and the task
	constantHead   string
	repetitionHead string
	directory      string   // the path prefix and a slash, or "" without a prefix
	log            *seedLog // nil when the generator keeps none
	refusal        error    // of the first bad input on the way from the root
}

func (s *scope) GlobalSeed() (GlobalSeed, bool) {
	return s.global, !s.isDisabled()
}

func (s *scope) ForTask(task string) Generator {
	next := &scope{global: s.global, scheme: s.scheme, task: task, repetition: NoRepetition, refusal: s.refusal}
	if s.log != nil {
		next.log = new(seedLog)
	}
	next.keepRefusal(checkText("task", task))
	next.taskHead = s.scheme.field(s.global.decimal) + s.scheme.field(task)
	next.constantHead = next.taskHead + s.scheme.absentRepetition()
	return next
}

func (s *scope) ForRepetition(index int64) Generator {
	next := *s
	if index < 0 || index > maxRepetition {
		next.keepRefusal(refuse(InvalidRepetition, "ForRepetition was given %d; count from 0 up to 2^53 - 1", index))
	}
	next.repetition = index
	next.repetitionHead = s.taskHead + s.scheme.field(strconv.FormatInt(index, 10))
	return &next
}

func (s *scope) Child(name string) Generator {
	next := *s
	next.keepRefusal(checkText("child name", name))
	if prefix := s.directory + name; prefix != "" {
		next.directory = prefix + "/"
	}
	return &next
}

func (s *scope) DeriveSeed(name string) (int64, error) {
	return s.derive(s.repetitionHead, s.repetition, name)
}

func (s *scope) DeriveConstantSeed(name string) (int64, error) {
	return s.derive(s.constantHead, NoRepetition, name)
}

func (s *scope) SeedLog() map[string]int64 {
	if s.log == nil {
		return map[string]int64{}
	}
	return s.log.latestSeeds()
}

func (s *scope) derive(head string, repetition int64, name string) (int64, error) {
	switch {
	case s.isDisabled():
		return 0, ErrDisabled
	case s.refusal != nil:
		return 0, s.refusal
	case !s.hasTask():
		return 0, refuse(MissingTask, "the seed of %.80q needs a task; call ForTask first", s.directory+name)
	case head == "":
		return 0, refuse(MissingRepetition,
			"the seed of %.80q needs a repetition; call ForRepetition first, or use DeriveConstantSeed", s.directory+name)
	}
	if err := checkText("name", name); err != nil {
		return 0, err
	}
	seed := s.scheme.seed(head, s.directory, name)
	if s.log != nil {
		s.log.add(s.directory, name, repetition, seed)
	}
	return seed, nil
}

func (s *scope) isDisabled() bool {
	return s.global.decimal == ""
}

func (s *scope) hasTask() bool {
	return s.taskHead != ""
}

func (s *scope) prefix() string {
	return strings.TrimSuffix(s.directory, "/")
}

func (s *scope) keepRefusal(err error) {
	if s.refusal == nil {
		s.refusal = err
	}
}

// checkText refuses bytes that other languages could not name a seed with.
func checkText(role, text string) error {
	if utf8.ValidString(text) {
		return nil
	}
	return refuse(InvalidText, "the %s %.80q is not UTF-8; decode it from its encoding first", role, text)
}
