use std::{borrow::Cow, rc::Rc, sync::Arc};

/// What identifies an item: text, or an integer, which stands for its decimal text. `7` and `"7"` are the same key.
///
/// Implement it for an id type of your own. Floats and booleans are not keys, because languages spell them differently.
pub trait Key {
    /// The text that is hashed.
    fn key_text(&self) -> Cow<'_, str>;
}

impl<K: Key + ?Sized> Key for &K {
    fn key_text(&self) -> Cow<'_, str> {
        (**self).key_text()
    }
}

macro_rules! text_keys {
    ($($text:ty),*) => {$(
        impl Key for $text {
            fn key_text(&self) -> Cow<'_, str> {
                Cow::Borrowed(self)
            }
        }
    )*};
}

macro_rules! integer_keys {
    ($($integer:ty),*) => {$(
        impl Key for $integer {
            fn key_text(&self) -> Cow<'_, str> {
                Cow::Owned(self.to_string())
            }
        }
    )*};
}

text_keys!(str, String, Box<str>, Rc<str>, Arc<str>, Cow<'_, str>);
integer_keys!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
