//! The protocol's spellings of texts, lists, integers and floats.

use std::{error::Error, num::IntErrorKind, str::FromStr};

use serde_json::Value;

use crate::Outcome;

pub fn text<'a>(object: &'a Value, key: &str) -> Outcome<&'a str> {
    Ok(object[key].as_str().ok_or_else(|| format!("{key} is {}, not a string", object[key]))?)
}

pub fn list<'a>(object: &'a Value, key: &str) -> Outcome<&'a [Value]> {
    Ok(object[key].as_array().ok_or_else(|| format!("{key} is {}, not a list", object[key]))?)
}

/// Reads a field that may be null or left out.
pub fn optional<'a, T>(object: &'a Value, key: &str, read: fn(&'a Value, &str) -> Outcome<T>) -> Outcome<Option<T>> {
    if object[key].is_null() { Ok(None) } else { read(object, key).map(Some) }
}

pub fn number<T: FromStr<Err: Error + 'static>>(object: &Value, key: &str) -> Outcome<T> {
    Ok(text(object, key)?.parse()?)
}

pub fn numbers<T: FromStr<Err: Error + 'static>>(object: &Value, key: &str) -> Outcome<Vec<T>> {
    texts(object, key)?.into_iter().map(|digits| Ok(digits.parse()?)).collect()
}

/// An integer of any size. The nearest `i128` is as far outside every valid range as the integer itself.
pub fn integer(object: &Value, key: &str) -> Outcome<i128> {
    match text(object, key)?.parse::<i128>() {
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(i128::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Ok(i128::MIN),
        parsed => Ok(parsed?),
    }
}

pub fn float(object: &Value, key: &str) -> Outcome<f64> {
    from_bits(text(object, key)?)
}

pub fn from_bits(digits: &str) -> Outcome<f64> {
    Ok(f64::from_bits(u64::from_str_radix(digits, 16)?))
}

pub fn texts<'a>(object: &'a Value, key: &str) -> Outcome<Vec<&'a str>> {
    let texts = object[key].as_array().and_then(|list| list.iter().map(Value::as_str).collect());
    Ok(texts.ok_or_else(|| format!("{key} is {}, not a list of strings", object[key]))?)
}

pub fn floats(object: &Value, key: &str) -> Outcome<Vec<f64>> {
    texts(object, key)?.into_iter().map(from_bits).collect()
}

pub fn bits(float: f64) -> Value {
    format!("{:016x}", float.to_bits()).into()
}
