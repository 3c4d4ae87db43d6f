//! Subsets, orders, picks and splits by key. Each item gets a rank from its own key, so the order of the input plays no
//! part, and adding or removing one item never moves another. Start with a [`Selector`].

mod cost;
mod entry;
mod key;
mod selection;
mod selector;

pub use key::Key;
pub use selection::Selection;
pub use selector::Selector;
