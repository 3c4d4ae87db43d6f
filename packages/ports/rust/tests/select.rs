//! What the vectors cannot see of selection: Rust's own types, and the wording of refusals.

use seedpath::{Error, content_id, select::Selector};

fn subset() -> Selector {
    Selector::new(42, "subset")
}

#[test]
fn adding_an_item_moves_no_other() -> Result<(), Error> {
    let selector = subset();
    let among = |count: usize| selector.among(0..count).weighted(|n| (n % 3 + 1) as f64);
    for added in 0..50 {
        let mut after = among(added + 1).order()?;
        assert_eq!(among(added + 1).sample(added / 2)?, after[..added / 2]);
        after.retain(|&n| n != added);
        assert_eq!(after, among(added).order()?);
    }
    Ok(())
}

#[test]
fn borrowed_items_stay_as_they_were_and_their_order_plays_no_part() -> Result<(), Error> {
    let keys = ["a", "b", "c", "d", "e"].map(String::from);
    assert_eq!(subset().among(&keys).sample(2)?, ["e", "c"]);
    assert_eq!(subset().among(keys.iter().rev()).order()?, subset().among(&keys).order()?);
    assert!(keys.is_sorted());
    Ok(())
}

#[test]
fn an_integer_stands_for_its_decimal_text() {
    assert_eq!(subset().unit(-7), subset().unit("-7"));
    assert_eq!(subset().unit(u128::MAX), subset().unit(u128::MAX.to_string()));
}

#[test]
fn a_sample_holds_only_one_item_more_than_it_gives() -> Result<(), Error> {
    let alive = std::rc::Rc::new(());
    let items = (0..1000).map(|n| {
        assert!(std::rc::Rc::strong_count(&alive) - 1 <= 4);
        (n, alive.clone())
    });
    assert_eq!(subset().among_by_key(items, |item| item.0).sample(3)?.len(), 3);
    Ok(())
}

#[test]
fn refusals_name_their_cause() {
    let selector = subset();
    for (error, code, mention) in [
        (selector.among(["a", "a"]).weighted(|_| 0.0).order().err(), "duplicate-key", "\"a\""),
        (selector.among(["a", "e", "a"]).pick().err(), "duplicate-key", "\"a\""),
        (selector.among(["e", "a", "e"]).sample(1).err(), "duplicate-key", "\"e\""),
        (selector.among(["a"]).sample(usize::MAX).err(), "too-few-items", "only 1"),
        (selector.among(["a"]).weighted(|_| f64::NAN).sample(0).err(), "invalid-weight", "NaN"),
        (selector.among(["a"]).weighted(|_| -0.0).pick().err(), "too-few-items", "above 0"),
        (selector.assign("a", [("x", 1.0), ("x", 0.0)]).err(), "duplicate-key", "\"x\""),
        (selector.assign("a", [("x", 1.0), ("y", -1.0)]).err(), "invalid-weight", "\"y\""),
        (content_id([""; 0]).err(), "invalid-text", "no text"),
    ] {
        let error = error.expect(mention);
        assert_eq!(error.code(), code);
        assert!(error.to_string().contains(mention), "{error}");
    }
}
