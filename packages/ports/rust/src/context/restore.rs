//! Reads a saved context, by the rules manifest-10 to manifest-12.

use crate::{
    DefaultSeedGenerator, Error, GlobalSeed, SeedGenerator,
    error::quote,
    json::{Fields, Json},
};

impl DefaultSeedGenerator {
    /// Restores what [`save_context`](Self::save_context) or another language saved, with an empty log. Needs the
    /// feature `json`.
    ///
    /// ```
    /// use seedpath::{DefaultSeedGenerator, Scheme, SeedGenerator};
    ///
    /// let saved = DefaultSeedGenerator::new(42, Scheme::Classic).for_task("t").for_repetition(0)?.save_context();
    /// assert_eq!(DefaultSeedGenerator::restore_context(&saved)?.derive_seed("agent")?, Some(1353160734));
    /// # Ok::<(), seedpath::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidContext`] when the context is damaged, has an unknown `format` or was saved by a custom
    /// generator.
    pub fn restore_context(json: &str) -> Result<Self, Error> {
        let mut fields = Fields::parse(json).map_err(invalid_context)?;
        fields.take_format().map_err(|reason| Error::InvalidContext { code: "unsupported-format", reason })?;
        refuse_foreign(&mut fields)?;
        let mut member = |key| fields.take(key).map(|value| Member { key, value }).map_err(invalid_context);

        let scheme = member("scheme")?;
        if scheme.value.text().is_some_and(|name| name == "custom") {
            return Err(invalid_context("a custom generator saved it, and only that one gives its seeds".into()));
        }
        let scheme = scheme.read("invalid-scheme", "classic or wide", |value| value.text()?.parse().ok())?;
        let global_seed = member("global_seed")?.unless_null().map(Member::global_seed).transpose()?;
        let mut generator = Self::with_optional_seed(global_seed, scheme);
        if !member("record")?.read("invalid-options", "true or false", |value| value.0.parse::<bool>().ok())? {
            generator = generator.without_log();
        }
        if let Some(task) = member("task_id")?.unless_null() {
            generator = generator.for_task(&task.task()?);
        }
        if let Some(repetition) = member("rep_index")?.unless_null() {
            let index = repetition.read("invalid-repetition", "an integer from 0 to 2^53 - 1", Json::safe_integer)?;
            generator = generator.for_repetition(index)?;
        }
        Ok(generator.child(&member("path_prefix")?.text("invalid-path")?))
    }
}

fn invalid_context(reason: String) -> Error {
    Error::InvalidContext { code: "invalid-context", reason }
}

/// Refuses the context of a generator whose seeds depended on more than the seven members.
fn refuse_foreign(fields: &mut Fields) -> Result<(), Error> {
    let own_options = fields.take("own_options").ok().and_then(Json::unless_null);
    if own_options.is_some_and(|names| names.items().is_none_or(|names| !names.is_empty())) {
        return Err(invalid_context("a generator with options of its own saved it; restore it with that one".into()));
    }
    if let Ok(Json("false")) = fields.take("restorable") {
        return Err(invalid_context("its seeds depended on more than it holds; make the generator again".into()));
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Member<'a> {
    key: &'static str,
    value: Json<'a>,
}

impl<'a> Member<'a> {
    fn unless_null(self) -> Option<Self> {
        self.value.unless_null().map(|_| self)
    }

    /// Converts the value. `expected` says what `convert` accepts, and `code` is the refusal of anything else.
    fn read<T>(self, code: &'static str, expected: &str, convert: fn(Json<'a>) -> Option<T>) -> Result<T, Error> {
        convert(self.value).ok_or_else(|| Error::InvalidContext {
            code,
            reason: format!("{} is not {expected}, but the JSON {}", self.key, quote(self.value.0)),
        })
    }

    /// `code` is the refusal of a value that is not a string at all.
    fn text(self, code: &'static str) -> Result<String, Error> {
        let code = if self.value.is_string() { "invalid-text" } else { code };
        self.read(code, "a string of well-formed Unicode", Json::text)
    }

    fn task(self) -> Result<String, Error> {
        self.value.decimal().map_or_else(|| self.text("invalid-task-id"), |decimal| Ok(decimal.into()))
    }

    fn global_seed(self) -> Result<GlobalSeed, Error> {
        self.read("invalid-global-seed", "a plain decimal integer", |value| match value.decimal() {
            Some(decimal) => decimal.parse().ok(),
            None => value.text()?.parse().ok(),
        })
    }
}
