use sha2::{Digest, Sha256};

use crate::{
    Error,
    scheme::{first_word, write_netstring},
};

/// Gives 16 hex digits that name a row by its texts, for use as a task or as a key when the row has no id. The order of
/// the texts and the borders between them count.
///
/// ```
/// assert_eq!(seedpath::content_id(["What is 2+2?", "4"])?, "663cacc09d9f6b94");
/// # Ok::<(), seedpath::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::NoText`] when `texts` is empty.
pub fn content_id(texts: impl IntoIterator<Item: AsRef<str>>) -> Result<String, Error> {
    let mut texts = texts.into_iter().peekable();
    texts.peek().ok_or(Error::NoText)?;
    let mut hash = Sha256::new();
    for text in texts {
        write_netstring(&mut hash, [text.as_ref()]);
    }
    Ok(format!("{:016x}", first_word(hash)))
}
