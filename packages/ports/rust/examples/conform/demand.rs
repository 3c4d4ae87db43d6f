//! Which answers a case lets pass: its `expected`, within its `tolerance`, or its `also`.

use serde_json::{Value, from_str, json};

use crate::{Outcome, wire::from_bits};

pub fn meets(case: &Value, answer: &Value) -> bool {
    let mut settled = answer.clone();
    for tolerance in case["tolerance"].as_array().into_iter().flatten() {
        let result = format!("/value/{}", tolerance["result"]);
        if let (Some(wanted), Some(given)) = (case["expected"].pointer(&result), settled.pointer_mut(&result)) {
            settle(wanted, given, tolerance);
        }
    }
    settled == case["expected"] || case.get("also") == Some(answer)
}

/// Puts the wanted float in place of each given one that is near it, at any depth.
fn settle(wanted: &Value, given: &mut Value, tolerance: &Value) {
    match given {
        Value::Array(items) => items.iter_mut().enumerate().for_each(|(at, item)| settle(&wanted[at], item, tolerance)),
        Value::Object(members) => members.iter_mut().for_each(|(key, item)| settle(&wanted[key], item, tolerance)),
        _ if is_near(wanted, given, tolerance) => given.clone_from(wanted),
        _ => {}
    }
}

fn is_near(wanted: &Value, given: &Value, tolerance: &Value) -> bool {
    let float = |value: &Value| from_bits(value.as_str().filter(|digits| digits.len() == 16)?).ok();
    let (Some(wanted), Some(given)) = (float(wanted), float(given)) else { return false };
    let [relative, absolute] = ["relative", "absolute"].map(|key| tolerance[key].as_f64().unwrap_or(0.0));
    // No rounding explains the sign of a zero, and an infinite allowance would admit anything.
    let must_be_exact = (wanted == 0.0 && given == 0.0) || !wanted.is_finite();
    !must_be_exact && (given - wanted).abs() <= absolute + relative * wanted.abs()
}

#[test]
fn a_case_admits_only_what_it_allows() -> Outcome<()> {
    let expected =
        json!({ "value": [["3ff0000000000000", "0000000000000000", "7ff0000000000000"], "4000000000000000"] });
    let exact = expected.to_string();
    let case =
        json!({ "expected": expected, "also": { "error": "a" }, "tolerance": [{ "result": 0, "relative": 3e-16 }] });
    for (from, to, passes) in [
        ("3ff0000000000000", "3ff0000000000001", true),
        ("3ff0000000000000", "3ff0000000000002", false),
        ("0000000000000000", "8000000000000000", false),
        ("7ff0000000000000", "7fefffffffffffff", false),
        ("4000000000000000", "4000000000000001", false),
        (r#","7ff0000000000000""#, "", false),
        (&exact, r#"{"error":"a"}"#, true),
        (&exact, r#"{"error":"b"}"#, false),
    ] {
        assert_eq!(meets(&case, &from_str(&exact.replacen(from, to, 1))?), passes, "{from} changed to {to}");
    }
    Ok(())
}
