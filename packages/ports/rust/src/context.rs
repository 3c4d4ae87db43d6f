//! Saved contexts, by the rules manifest-8 to manifest-12.

#[cfg(feature = "json")]
mod restore;

use crate::{
    DefaultSeedGenerator,
    stored::{JsonString, identity},
};

impl DefaultSeedGenerator {
    /// Saves all but the log as one line of JSON, from which another process goes on with the same seeds, in any
    /// language. In Rust, `restore_context` reads it and needs the feature `json`.
    ///
    /// ```
    /// use seedpath::{DefaultSeedGenerator, Scheme, SeedGenerator};
    ///
    /// let tools = DefaultSeedGenerator::new(42, Scheme::Classic).for_task("t").child("tools");
    /// assert_eq!(
    ///     tools.save_context(),
    ///     r#"{"format":1,"scheme":"classic","global_seed":42,"task_id":"t","rep_index":null,"path_prefix":"tools","record":true}"#
    /// );
    /// ```
    pub fn save_context(&self) -> String {
        let (identity, prefix) = (identity(self, self.repetition()), JsonString(self.path_prefix()));
        format!(r#"{{{identity},"path_prefix":{prefix},"record":{}}}"#, self.log().is_some())
    }
}
